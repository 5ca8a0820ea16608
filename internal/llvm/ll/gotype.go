package ll

import "fmt"

// GoType is what a Go type says beyond its IR type: signs and the names of fields.
// Packages kernel and gosrc put it on parameters and variables as an attribute, so that
// generated launch functions can use the same types. Lowering drops it.
type GoType struct {
	Signed, Unsigned bool // of an integer; a bool has neither
	// Basic is the underlying type of Go source, where the IR type and the sign do not
	// tell it: "int", "uint", "uintptr", "complex64" or "complex128".
	Basic string
	// Declared is the name of a type that Go source declares in its package, unless it is generic.
	// For one that it imports, it is the path, a space and the qualified name.
	Declared string
	// Float is "half" or "bfloat" for a type of package minifloat, which Go source holds as an integer.
	Float string
	// Variable is set on a variable of an imported package, to its path, name and size.
	Variable string
	// Members has one entry for a pointer's or array's element, or one for each field.
	Members []*GoType
	Names   []string // of a struct's fields
}

// String returns a string attribute, so that llir prints a valid module.
func (*GoType) String() string { return `"gonvvm.go-type"` }

// IsParamAttribute lets a parameter have it.
func (*GoType) IsParamAttribute() {}

// IsFuncAttribute lets a variable have it.
func (*GoType) IsFuncAttribute() {}

// GoTypeIn returns the GoType among attrs, or nil.
func GoTypeIn[A fmt.Stringer](attrs []A) *GoType {
	for _, a := range attrs {
		if t, ok := fmt.Stringer(a).(*GoType); ok {
			return t
		}
	}
	return nil
}

// Member returns what is known of member i, or nil. t may be nil.
func (t *GoType) Member(i int) *GoType {
	if t == nil || i >= len(t.Members) {
		return nil
	}
	return t.Members[i]
}

// FieldName returns the name of field i, or "". t may be nil.
func (t *GoType) FieldName(i int) string {
	if t == nil || i >= len(t.Names) {
		return ""
	}
	return t.Names[i]
}
