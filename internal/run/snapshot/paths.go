package snapshot

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxamacker/cbor/v2"

	"example.com/maid/internal/script/program"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/plain"
)

// upgradePaths gives the scripts in a snapshot of version 1, which holds their paths as they were
// typed, their portable names.
func upgradePaths(s *world.Snapshot) error {
	at := slices.IndexFunc(s.Resources, func(p world.Part) bool { return p.Name == "maid:vm.State" })
	if at < 0 {
		return nil
	}
	names, err := portableNames(s.Resources[at].Value)
	if err != nil {
		return err
	}
	for i := range s.Surfaces.Images {
		if address := &s.Surfaces.Images[i].Address; names[address.From] != "" {
			address.From = names[address.From]
		}
	}
	// The parts are still encoded, and CBOR counts items and not bytes, so one string can replace another.
	var pairs []string
	for typed, portable := range names {
		for _, around := range [][2]string{
			{"\x64From", "\x64Name"},     // a file that the script names
			{"\x64From\x40\x64Name", ""}, // the script itself, as the first of its run
			{"\x64name", "\x66digest"},   // the script in the VM's list
		} {
			pairs = append(pairs, around[0]+encoded(typed)+around[1], around[0]+encoded(portable)+around[1])
		}
	}
	replacer := strings.NewReplacer(pairs...)
	for i := range s.Resources {
		if part := &s.Resources[i]; strings.HasPrefix(part.Name, "maid:") {
			stored, _ := part.Value.MarshalCBOR() // which only hands over the bytes, as does the next
			_ = part.Value.UnmarshalCBOR([]byte(replacer.Replace(string(stored))))
		}
	}
	return nil
}

func encoded(text string) string {
	data, _ := plain.Marshal(text) // a string cannot fail
	return string(data)
}

// portableNames returns those of the scripts in a VM's state, by their typed paths.
func portableNames(machine plain.Value) (map[string]string, error) {
	var fields map[string]cbor.RawMessage
	var scripts []struct {
		Name   string
		Origin struct {
			ID, From int
			Name     string
		}
		Digest, Length, FirstSite cbor.RawMessage
	}
	stored, _ := machine.MarshalCBOR()
	if err := plain.Unmarshal(stored, &fields); err != nil {
		return nil, err
	}
	if err := plain.Unmarshal(fields["scripts"], &scripts); err != nil {
		return nil, err
	}
	names := map[string]string{}
	for i, script := range scripts {
		from, base := script.Origin.From, filepath.Base(script.Name)
		switch {
		case names[script.Name] != "": // it was called by two names
		case script.Origin.Name == "", script.Name == base && !strings.HasPrefix(script.Origin.Name, ".."):
			names[script.Name] = base // the first script, one beside it, or a game's
		case from < 1 || from > i:
			names[script.Name] = program.PortableName("", script.Origin.Name, script.Name)
		default:
			names[script.Name] = program.PortableName(names[scripts[from-1].Name], script.Origin.Name, script.Name)
		}
	}
	return names, nil
}
