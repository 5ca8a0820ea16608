package main

import (
	"os/exec"
	"regexp"
	"strings"

	"github.com/pkg/errors"
)

var definition = regexp.MustCompile(`(?m)^define (?:\w+ )*?(\w+) @(__nv_\w+)\((.*)\)`)

// pointees restores what opaque pointers hide; other pointers point to the
// function's own floating-point type.
var pointees = map[string]string{
	"__nv_frexp": "i32", "__nv_frexpf": "i32", "__nv_remquo": "i32", "__nv_remquof": "i32",
	"__nv_nan": "i8", "__nv_nanf": "i8",
}

func libdeviceRows(dis, libdevice string) ([]string, error) {
	text, err := exec.Command(dis, "-o", "-", libdevice).Output()
	if err != nil {
		return nil, errors.Wrapf(err, "%s %s", dis, libdevice)
	}
	short := strings.NewReplacer("float", "f32", "double", "f64", "half", "f16", "void", "")
	var rows []string
	for _, m := range definition.FindAllStringSubmatch(string(text), -1) {
		name, effects := m[2], ""
		var params []string
		for p := range strings.SplitSeq(m[3], ", ") {
			t, _, _ := strings.Cut(p, " ")
			if t == "ptr" {
				t, effects = "p0"+pointee(name), "rw"
			}
			params = append(params, short.Replace(t))
		}
		rows = append(rows, row(name, []string{short.Replace(m[1])}, params, effects))
	}
	return rows, nil
}

func pointee(function string) string {
	switch {
	case pointees[function] != "":
		return pointees[function]
	case strings.HasSuffix(function, "f") && function != "__nv_modf":
		return "f32"
	}
	return "f64"
}
