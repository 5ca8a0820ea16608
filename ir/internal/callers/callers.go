// Package callers reads return addresses off the stack. runtime.Callers decodes the
// linker's tables for every frame, which takes ten times as long as building an
// instruction. On amd64, following the frame pointers takes a few loads.
package callers
