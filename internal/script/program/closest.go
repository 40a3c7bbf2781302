package program

import "strings"

// Closest returns the first of the names that takes the fewest edits to reach
// from word, ignoring letter case, or "" if there are no names.
func Closest(word string, names []string) string {
	best, fewest := "", -1
	for _, name := range names {
		if edits := editDistance(spelling(word), spelling(name)); fewest < 0 || edits < fewest {
			best, fewest = name, edits
		}
	}
	return best
}

// spelling is the part of a word that counts in a comparison.
func spelling(word string) string {
	const longest = 48
	return strings.ToLower(word[:min(len(word), longest)])
}

// editDistance counts insertions, deletions, changes and swaps of neighbours.
func editDistance(a, b string) int {
	older, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, above, row = above, row, older
		row[0] = i + 1
		for j := range len(b) {
			change := above[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, above[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
