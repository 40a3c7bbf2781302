package opcode

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNoNameInAListingStandsForTwoOpcodes(t *testing.T) {
	for _, info := range All() {
		for _, name := range append(info.Mnemonics(), numbered(info.Code)) {
			assert.Same(t, info, NamedInListing(name), name)
		}
	}
	for code, name := range newerNames {
		assert.Nil(t, Named(name), name)
		assert.Equal(t, code, NamedInListing(name).Code, name)
	}
}

func TestOnlyAGEsOpcodesHaveNumberedNames(t *testing.T) {
	for _, name := range []string{"i000", "i029", "ifff", "i2", "i0002", "i+02", numbered(Sampling), numbered(BindLook)} {
		assert.Nil(t, NamedInListing(name), name)
	}
}
