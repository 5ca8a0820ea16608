// Package catalog says what each operation needs and becomes: the targets that have it, and
// its form for the back ends that lack it. internal/cmd/gen/survey derives most of that.
// Package intrinsics is the public view, with the signatures.
package catalog
