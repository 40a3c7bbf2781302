package audio

import "slices"

// WithOggChecksums mends the checksums of a file's pages, so that fuzzing gets past them.
func WithOggChecksums(file []byte) []byte {
	file = slices.Clone(file)
	for at := 0; ; {
		page, err := readOggPage(file, at)
		if err != nil {
			return file
		}
		le.PutUint32(page.data[pageChecksumAt:], 0)
		le.PutUint32(page.data[pageChecksumAt:], oggPageCRC.of(page.data))
		at += len(page.data)
	}
}
