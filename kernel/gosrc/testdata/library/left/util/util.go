// Package util has the names of another, with other meanings.
package util

var Table = [2]int{10, 20}

func Twice(x int) int { return 2 * x }
