// Package util has the names of another, with other meanings.
package util

var Table = [2]int{10, 20}

func Twice(x int) int { return 2 * x }

// Kind tells apart structs that differ only in a tag, or in the package of a field's name.
func Kind[T any](x T) int {
	switch any(x).(type) {
	case struct{ N int }:
		return 1
	case struct{ n int }:
		return 2
	}
	return 0
}
