package driver

import "github.com/gonvvm/gonvvm/nvptx/target"

// TensorMap is an encoded descriptor, as a kernel's parameter holds it.
type TensorMap [128]byte

// Tensor is an array in device memory, and how to copy tiles of it.
type Tensor struct {
	Address Address
	Element Element
	TensorSpec
}

// TensorSpec is copied from device.TensorSpec, which documents the fields. No
// slice is left to its default.
type TensorSpec struct {
	Shape          []int
	Strides        []int
	Box            []int
	Swizzle        target.Swizzle
	ElementStrides []int
	L2Promotion    int
	FillNaN        bool
}

// Element is the type of a tensor's elements.
type Element struct {
	Kind ElementKind
	Size int // in bytes
}

// ElementKind is how the bits of an element are read.
type ElementKind uint8

// The kinds of element.
const (
	Unsigned ElementKind = iota + 1
	Signed
	Float
	BFloat
)
