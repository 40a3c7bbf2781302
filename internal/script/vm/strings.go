package vm

import "math"

var stringHandlers = Join(
	Do(func(_ *Machine, o opSetString) { o.Result.setText(o.Text.text()) }),
	Do(concat),
	Do(func(m *Machine, o opStringEquals) { o.Result.SetBool(m.equal(o.A, o.B)) }),
	Do(func(m *Machine, o opStringNotEquals) { o.Result.SetBool(!m.equal(o.A, o.B)) }),
	Do(func(m *Machine, o opToString) { o.Result.setRaw(m.spell(value{number: float64(o.Value)}, false)) }),
	Do(func(m *Machine, o opStringToInt) { o.Result.SetInt(atol(m.scanned(o.Text))) }),
	Do(func(_ *Machine, o opByteLength) { o.Length.SetInt(int32(len(o.Text))) }),
	Do(func(_ *Machine, o opHalfByteLength) { o.Length.SetInt(int32(len(o.Text) / 2)) }),
	Do(characterLength),
	Do(substring),
	Do(byteSubstring),
)

// scanned returns raw, after charging for a walk over its characters.
func (m *Machine) scanned(raw string) string {
	m.Charge(int64(len(raw)))
	return raw
}

func concat(m *Machine, o opConcat) {
	if m.fits(len(o.First) + len(o.Second)) {
		o.Result.setRaw(m.intern(append(append(m.scratch.bytes, o.First...), o.Second...)))
	}
}

func (m *Machine) equal(a, b string) bool {
	m.Charge(int64(min(len(a), len(b)) / bytesCopiedPerStep))
	return a == b
}

// skip passes at most count characters of raw. It returns their bytes and their number.
func (m *Machine) skip(raw string, count int32) (size int, characters int32) {
	set := m.Program().Charset
	for ; size < len(raw) && characters < count; characters++ {
		_, n := set.Next(raw[size:])
		size += n
	}
	return size, characters
}

func characterLength(m *Machine, o opCharacterLength) {
	_, length := m.skip(m.scanned(o.Text), math.MaxInt32)
	o.Length.SetInt(length)
}

func substring(m *Machine, o opSubstring) {
	raw := m.scanned(o.Text)
	if end := o.Start + o.Count; end >= 1 {
		size, _ := m.skip(raw, end)
		raw = raw[:size]
	}
	size, _ := m.skip(raw, o.Start)
	o.Result.setRaw(m.copyOf(raw[size:]))
}

func byteSubstring(m *Machine, o opByteSubstring) {
	raw := m.scanned(o.Text)
	clamp := func(n int64) int { return int(min(max(n, 0), int64(len(raw)))) }
	from, to := clamp(int64(o.Start)), clamp(int64(o.Start)+int64(o.Count))
	if m.current.revision >= firstWholeCharCuts {
		for at, size := 0, 0; at < to; at += size {
			_, size = m.Program().Charset.Next(raw[at:])
			if at < from {
				from = max(from, at+size)
			} else if at+size > to {
				to = at
			}
		}
	}
	o.Result.setRaw(m.copyOf(raw[min(from, to):to]))
}

// copyOf copies part of a string, which must not keep the whole alive.
func (m *Machine) copyOf(part string) string { return m.intern(append(m.scratch.bytes, part...)) }
