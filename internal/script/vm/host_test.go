package vm

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/script/listing"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	scene "example.com/maid/internal/script/scene"
)

// testHost has ticks of 10 ms, and only the opcode that shows text.
type testHost struct {
	scripts  map[int32]*program.Program
	now      components.Millis
	said     []string
	warnings []string
}

func (h *testHost) Handler(code opcode.Code) Handler {
	if code != opcode.Text {
		return nil
	}
	return Always(func(m *Machine) { h.said = append(h.said, m.Text(1)) })
}

func (h *testHost) Script(r Resource) (*program.Program, error) {
	if p := h.scripts[r.ID]; p != nil {
		return p, nil
	}
	return nil, errors.New("no such script")
}

func (h *testHost) Packs() []int           { return []int{1} }
func (h *testHost) Now() components.Millis { return h.now }
func (h *testHost) FastForward() bool      { return false }
func (h *testHost) Pressed() bool          { return false }
func (h *testHost) Restart()               { h.said = append(h.said, "restart") }
func (h *testHost) Warn(message string)    { h.warnings = append(h.warnings, message) }

// age marks a test's script as a listing.
const age = "==Binary Information - do not edit==;signature = SYS4422 ;local_vars = { 8 2 4 2 2 2 };====;"

// assemble takes semicolons for line ends, and "say" for showing a string.
func assemble(t testing.TB, text string) (p *program.Program) {
	t.Helper()
	data := []byte(strings.NewReplacer(";", "\n", "say ", "show-text 0 ").Replace(text))
	var err error
	if listing.Is(data) {
		p, err = listing.Assemble("test", data, nil)
	} else {
		p, err = scene.Assemble("test", data)
	}
	require.NoError(t, err)
	return p
}

// run runs the first of some scripts. Their resource ids count from 0.
func run(t testing.TB, scripts ...string) (*testHost, error) {
	t.Helper()
	h := &testHost{scripts: map[int32]*program.Program{}}
	for id, text := range scripts {
		h.scripts[int32(id)] = assemble(t, text)
	}
	h.scripts[1<<24] = h.scripts[1]
	m := New(h.scripts[0], h, Config{Seed: 1, MaxSteps: 100_000})
	for ; !m.Ended(); h.now += 10 {
		if err := m.Run(); err != nil {
			return h, err
		}
	}
	return h, nil
}

// says checks, for each script, what it shows.
func says(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		h, err := run(t, strings.Split(text, "|")...)
		require.NoError(t, err, text)
		require.Equal(t, want, strings.Join(h.said, " "), text)
	}
}
