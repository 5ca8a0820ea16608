// Package stress holds the test that kills compilers. It has a process to itself, so that
// every child, descriptor and goroutine is its own.
package stress
