// Package util has the names of another, with other meanings.
package util

var Table = [2]int{30, 40}

var Add = func(a, b int) int { return a + b }

func Twice(x int) int { return x * x }
