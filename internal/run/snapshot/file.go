package snapshot

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"

	"example.com/maid/internal/world/plain"
)

// A file is a line with the signature and the version, the SHA-256 of the rest,
// and then the snapshot in CBOR, compressed with Zstandard.
const (
	signature = "maid-state "
	Version   = 2
)

// MaxSize bounds a file, and also its content once unpacked.
const MaxSize = 4 << 30

// Encode returns a snapshot as the bytes of a file.
func (s *Snapshot) Encode() ([]byte, error) {
	content, err := plain.Marshal(s)
	if err != nil {
		return nil, err
	}
	if int64(len(content)) > MaxSize {
		return nil, errTooLarge
	}
	return seal(content)
}

func seal(content []byte) ([]byte, error) {
	packer, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	packed := packer.EncodeAll(content, nil)
	sum := sha256.Sum256(packed)
	return slices.Concat(fmt.Appendf(nil, "%s%d\n", signature, Version), sum[:], packed), nil
}

var (
	errTooLarge = fmt.Errorf("the snapshot is past the limit of %d GiB", MaxSize>>30)
	errDamaged  = errors.New("the snapshot is damaged or cut short: its checksum does not match")
)

// Decode reads what Encode wrote. An error names the cause.
func Decode(r io.Reader) (*Snapshot, error) {
	file := bufio.NewReader(r)
	version, err := readVersion(file)
	if err != nil {
		return nil, err
	}
	rest, err := readAll(file)
	if err != nil {
		return nil, err
	}
	if len(rest) < sha256.Size || [sha256.Size]byte(rest) != sha256.Sum256(rest[sha256.Size:]) {
		return nil, errDamaged
	}
	s, err := unpack(rest[sha256.Size:])
	if err == nil && version == 1 {
		err = upgradePaths(s.World)
	}
	if err == nil && version == 1 {
		err = s.World.UpgradeFromVersion1()
	}
	if err != nil {
		return nil, fmt.Errorf("the snapshot is damaged: %w", err)
	}
	return s, nil
}

func readVersion(file *bufio.Reader) (int, error) {
	line, err := file.ReadSlice('\n')
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
		return 0, err
	}
	if len(line) == 0 {
		return 0, errors.New("not a snapshot: the file is empty")
	}
	number, signed := strings.CutPrefix(strings.TrimSpace(string(line)), signature)
	version, err := strconv.Atoi(number)
	switch {
	case !signed || err != nil || version < 1:
		return 0, fmt.Errorf("not a snapshot: it starts with %+q", line[:min(len(line), len(signature))])
	case version > Version:
		return 0, fmt.Errorf("the snapshot has version %d, from a newer maid; this one reads up to %d",
			version, Version)
	}
	return version, nil
}

func readAll(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if int64(len(data)) > MaxSize {
		return nil, errTooLarge
	}
	return data, err
}

func unpack(packed []byte) (*Snapshot, error) {
	unpacker, err := zstd.NewReader(bytes.NewReader(packed),
		zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(64<<20))
	if err != nil {
		return nil, err
	}
	defer unpacker.Close()
	content, err := readAll(unpacker)
	if err != nil {
		return nil, err
	}
	s := new(Snapshot)
	if err := plain.Unmarshal(content, s); err != nil {
		return nil, err
	}
	if s.World == nil {
		return nil, errors.New("it holds no world")
	}
	return s, nil
}
