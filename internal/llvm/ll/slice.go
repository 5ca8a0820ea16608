package ll

import (
	"strconv"
	"strings"

	llir "github.com/llir/llvm/ir"
)

// SliceKey is the attribute of a kernel's pointer parameter that makes it and the i64
// after it one argument of the host: a buffer and its length. The value is the size of
// an element, which an opaque pointer would not tell.
const SliceKey = "gonvvm.slice"

// SliceLenSize is the size of a slice's length, which directly follows its pointer.
const SliceLenSize = 8

// SliceAttr returns the mark of a slice whose elements take stride bytes.
func SliceAttr(stride int) llir.AttrPair {
	return llir.AttrPair{Key: SliceKey, Value: strconv.Itoa(stride)}
}

// SliceStride returns the size of an element if attrs mark a slice. It is 0 for a
// mark that states no size.
func SliceStride(attrs []llir.ParamAttribute) (stride int, marked bool) {
	for _, a := range attrs {
		if pair, ok := a.(llir.AttrPair); ok && pair.Key == SliceKey {
			if n, err := strconv.Atoi(pair.Value); err == nil && n > 0 && n <= MaxSize {
				stride = n
			}
			return stride, true
		}
	}
	return 0, false
}

// SliceName returns the name of the struct that is a slice within a kernel's parameter: a pointer, a
// length and a capacity, for which the host passes one buffer. An element takes stride bytes.
func SliceName(stride int) string { return SliceKey + "." + strconv.Itoa(stride) }

// StrideInName returns the size of an element if a type, as [TypeString] spells it, has a [SliceName], and else 0.
func StrideInName(name string) int {
	rest, ok := strings.CutPrefix(name, "%"+SliceKey+".")
	number, _, _ := strings.Cut(rest, ".") // a suffix may have made it unique
	if n, err := strconv.Atoi(number); ok && err == nil && n > 0 && n <= MaxSize {
		return n
	}
	return 0
}
