// Package must shortens the handling of errors in tests.
package must

import "testing"

// Get returns x, and panics if err is not nil.
func Get[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

// ErrOf returns the error of a call, without its result.
func ErrOf[T any](_ T, err error) error { return err }

// Succeed ends the test if err is not nil.
func Succeed(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
