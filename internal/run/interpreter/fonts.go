package interpreter

import (
	"slices"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/run/source"
)

// FontsFor returns the fonts that a source's text is drawn with, given the user's.
func FontsFor(src *source.Source, fonts text.Fonts, warn func(string)) text.Fonts {
	return withGameFont(fonts, src, warn).WithSubstitutes(src.CodePage().Substitutes())
}

// withGameFont puts before some fonts the one in which a game keeps its user-defined characters.
func withGameFont(fonts text.Fonts, src *source.Source, warn func(string)) text.Fonts {
	file, ok := src.Font()
	if !ok {
		return fonts
	}
	var font *text.Font
	data, err := src.Read(file)
	if err == nil {
		font, err = text.ParseFont("the game's font", data)
	}
	if err != nil {
		warn(err.Error())
		return fonts
	}
	return slices.Concat(text.Fonts{font.ForUserDefined()}, fonts)
}
