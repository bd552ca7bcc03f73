package names

import "strings"

// maxEdits is the most that a slip of the hand changes.
const maxEdits = 2

// Nearest returns the first candidate that name is closest to being a
// misspelling of, or "". Letter case does not count.
func Nearest(name string, candidates []string) string {
	nearest, fewest := "", maxEdits+1
	for _, candidate := range candidates {
		if len(name) > len(candidate)+maxEdits {
			continue
		}
		// Two edits would turn any short name into any other.
		limit := min(len(candidate)/3, fewest-1)
		for edits := 0; edits <= limit; edits++ {
			if within(strings.ToLower(name), strings.ToLower(candidate), edits) {
				nearest, fewest = candidate, edits
				break
			}
		}
	}
	return nearest
}

// within reports whether so many insertions, deletions, changes and swaps of
// neighbours turn a into b.
func within(a, b string, edits int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" || edits == 0 {
		return len(a)+len(b) <= edits
	}
	edits--
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return within(a[1:], b[1:], edits) || within(a[1:], b, edits) || within(a, b[1:], edits) ||
		swapped && within(a[2:], b[2:], edits)
}
