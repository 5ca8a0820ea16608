//go:build !linux

package main

import "io"

// reserveStdout cannot keep the driver's printf out of standard output here.
func reserveStdout(out io.Writer) (io.Writer, error) { return out, nil }
