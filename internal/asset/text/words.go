package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Which of a pair opens a quotation depends on the language: « French », «Swiss» and »German«.
const (
	leftGuillemets  = "«‹"
	rightGuillemets = "»›"
)

// segments cuts a paragraph and its clusters where Unicode lets a line break. Off cells, it keeps
// guillemets with their words, which Unicode does only where no space is between. The base of
// some ruby stays whole.
func segments(s string, clusters []Cluster, face Face) (all [][]Cluster) {
	start, end := 0, 0
	unclaimed := 0  // bytes of the segments so far that no cluster has been taken for
	spaced := false // a quotation has opened in the French way
	for rest, state := s, -1; rest != ""; {
		var text string
		text, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
		for unclaimed += len(text); unclaimed > 0; end++ {
			unclaimed -= len(clusters[end].Text)
		}
		if !face.Cells && rest != "" {
			opens := endsInOpeningGuillemet(text)
			spaced = spaced || opens
			if opens || startsWithClosingGuillemet(rest, spaced) {
				continue
			}
		}
		if end > 0 && end < len(clusters) && shareRuby(&clusters[end-1], &clusters[end]) {
			continue
		}
		if end > start {
			all = append(all, clusters[start:end])
		}
		start = end
	}
	return all
}

// endsInOpeningGuillemet tells French's "« " and "l'« " from German's "so« ".
func endsInOpeningGuillemet(s string) bool {
	s = strings.TrimRightFunc(s, unicode.IsSpace)
	before := strings.TrimRight(s, leftGuillemets)
	last, _ := utf8.DecodeLastRuneInString(before)
	return before != s && (before == "" || unicode.In(last, unicode.White_Space, unicode.Ps) ||
		strings.ContainsRune("'’:", last))
}

// startsWithClosingGuillemet tells French's "» " and "»," from German's "»so". Both write "»…",
// so that closes only in a paragraph that spaces its guillemets.
func startsWithClosingGuillemet(s string, spaced bool) bool {
	after := strings.TrimLeft(s, rightGuillemets)
	next, _ := utf8.DecodeRuneInString(after)
	switch {
	case after == s:
		return false
	case after == "" || unicode.IsSpace(next):
		return true
	case next == '…' || strings.HasPrefix(after, "...") || unicode.Is(unicode.Pd, next):
		return spaced
	}
	return closes(next)
}

// endsEarlierWord reports whether the word that opens a string is punctuation that belongs to the
// string before it.
func endsEarlierWord(word []Cluster) bool {
	s := Join(word)
	mark := strings.TrimLeftFunc(s, unicode.IsSpace)
	switch first, _ := utf8.DecodeRuneInString(mark); {
	case strings.ContainsRune(rightGuillemets, first):
		return startsWithClosingGuillemet(mark, false)
	case mark != s:
		return closes(first) && !strings.ContainsFunc(mark, unicode.IsLetter) // " !", but not " ...and"
	default:
		return closes(first)
	}
}

// joinKorean joins the segments from space to space that are a Korean word, if that fits a width.
// Unicode breaks Korean between any syllables, which is left for a word that is too long. The
// segments must follow each other in one slice.
func joinKorean(all [][]Cluster, room int) [][]Cluster {
	words := all[:0]
	for start, i := 0, 0; i < len(all); i++ {
		last := all[i][len(all[i])-1]
		if !last.isSpace() && last.Text != "\u200b" && i+1 < len(all) {
			continue
		}
		parts := all[start : i+1]
		start = i + 1
		count := 0
		for _, part := range parts {
			count += len(part)
		}
		if word := parts[0][:count]; len(parts) > 1 && isKorean(word) && width(trimSpace(word)) <= room {
			words = append(words, word)
		} else {
			words = append(words, parts...)
		}
	}
	return words
}

// isKorean reports whether text has Hangul, and is not Japanese that quotes some.
func isKorean(clusters []Cluster) (korean bool) {
	for i := range clusters {
		char := clusters[i].Char()
		if unicode.In(char, unicode.Hiragana, unicode.Katakana) {
			return false
		}
		korean = korean || unicode.Is(unicode.Hangul, char)
	}
	return korean
}
