package audio

// chain returns a clip that plays some others in turn, at the highest of their rates.
func chain(parts []*File) (*File, error) {
	if len(parts) == 1 {
		return parts[0], nil
	}
	whole := &File{}
	for _, part := range parts {
		whole.rate = max(whole.rate, part.rate)
	}
	var starts []int64
	for _, part := range parts {
		start := whole.length
		whole.length += part.Length(whole.rate)
		starts = append(starts, start)
		if whole.length > maxBlocks*plainBlock {
			return nil, errTooLong
		}
		bounds := evenBounds(start, whole.length, plainBlock)
		whole.bounds = append(whole.bounds, bounds[:len(bounds)-1]...)
	}
	whole.bounds = append(whole.bounds, whole.length)

	whole.newDecoder = func() decoder {
		var reader *Reader
		return func(block int, dst []Sample) error {
			place := whole.bounds[block]
			part := stretchAt(starts, place)
			if reader == nil || reader.clip != parts[part] {
				reader = parts[part].NewReader()
			}
			_ = reader.Read(dst, place-starts[part], whole.rate, false) // the whole's reader words the error
			return reader.damage
		}
	}
	return whole, nil
}
