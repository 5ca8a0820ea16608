package filecheck_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/verify/golden/internal/filecheck"
)

const ptx = `.entry first(
	ld.global.f32 	%f1, [%rd1];
	ld.global.f32 	%f2, [%rd2];
	mul.rn.f32 	%f3, %f1, %f2;
	add.rn.f32 	%f4, %f3, %f3;

	ret;
.entry second(
	st.global.v2.f32 	[%rd1], {%f1, %f12};
	ret;
`

type example struct{ patterns, diag string }

// FileCheck 22 gives the same verdict on each of these.
var shared = []example{
	{"CHECK: ld.global.f32 %f1,   [%rd1];", ""},
	{"CHECK: ld.global.f32%f1", "not found"},
	{"CHECK: l..global", "not found"},
	{"CHECK: mul\r\nCHECK-NEXT: add\r\nCHECK-EMPTY:\r\nCHECK-NEXT: ret", ""},
	{"CHECK: add\nCHECK: mul", "out of order   line 4"},
	{"CHECK: %f1\nCHECK-NEXT: mul", "not on the line after"},
	{"CHECK: mul\nCHECK-NEXT: %f3", "not on the line after"},
	{"CHECK: mul\nCHECK-NEXT: sub", "next           line 5: add"},
	{"CHECK: mul\nCHECK-EMPTY:", "not on the line after"},
	{"CHECK: mul\nCHECK-SAME: %f2", ""},
	{"CHECK: mul\nCHECK-SAME: %f4", "not on the same line"},
	{"CHECK-NOT: fma", ""},
	{"CHECK: mul\nCHECK-NOT: ld.\nCHECK-NOT: st.\nCHECK: ret", ""},
	{"CHECK: first\nCHECK-NOT: mul\nCHECK: ret", "must not be there"},
	{"CHECK: ret\nCHECK-NOT: ret", "line 10"},
	{"CHECK-COUNT-2: ld.global\nCHECK-NEXT: mul", ""},
	{"CHECK-COUNT-3: ld.global", "found only 2 of 3"},
	{"CHECK-COUNT-1: ld.global\nCHECK-NOT: ld.global", "must not be there"},
	{"CHECK-DAG: add\nCHECK-DAG: mul\nCHECK: ret", ""},
	{"CHECK-DAG: ld\nCHECK-DAG: ld\nCHECK-DAG: ld", "another CHECK-DAG"},
	{"CHECK-DAG: add\nCHECK-NOT: fma\nCHECK-DAG: mul", "not found"},
	{"CHECK-LABEL: first\nCHECK-NOT: st.g\nCHECK-LABEL: second\nCHECK-NEXT: st.g", ""},
	{"CHECK-LABEL: first\nCHECK: st.g\nCHECK-LABEL: second", "up to label    line 8"},
	{"CHECK: {{mul|fma}}.rn{{.*}};{{$}}", ""},
	{"CHECK: mul{{[^x]*}}add", "not found"},
	{"CHECK: mul{{.*[[:space:]]+}}add", ""},
	{"CHECK: {{^}}.entry second", ""},
	{"CHECK: {{{.*}}};", ""},
	{"CHECK: {{(m)(u)}}l.rn.f32 [[P:%f[0-9]+]]\nCHECK: add{{.*}}, [[P]], [[P]];", ""},
	{"CHECK: [[P:%rd[0-9]]]\nCHECK: st{{.*}} [[[P]]]", ""},
	{"CHECK: [[OP:m|mul]]\nCHECK-SAME: {{^}}.rn", ""},
	{"CHECK: mul.rn.f32 [[P:%f.]]\nCHECK: st{{.*}}[[P]]", `[[P]] is "%f3"`},
	{"CHECK: [[X:%f[0-9]+]], [[X]];\nCHECK-EMPTY:", ""},
	{"CHECK: mul{{.*}}[[X:%f[0-9]+]], [[X]];", "not found"},
	{"CHECK: [[X:%f.*]], [[X]]2}{{;$}}", ""},
	{"CHECK-NOT: [[X]]\nCHECK: mul.rn.f32 [[X:%f.]]", ""},
	{"; CHECK: mul\ncheck:\n  ret void ; CHECK-NEXT: add\n; COM: CHECK: fma", ""},

	{"", "no directive"},
	{"mul.rn.f32", "no directive"},
	{"CHECK:", "pattern is empty"},
	{"; CHECK: mul\n; CHECK_NOT: add", "did you mean CHECK-NOT:?"},
	{"CHECK-NEXT: mul", "no CHECK comes before"},
	{"CHECK-COUNT-0: fma", "from 1 up"},
	{"CHECK: mul\nCHECK-EMPTY: x", "takes no pattern"},
	{"CHECK-LABEL: [[F:first]]", "cannot define"},
	{"CHECK: [[SUM:mul]]\nCHECK-NOT: [[SUN]]", "did you mean SUM?"},
	{"CHECK-NOT: {{(}}", "missing closing )"},
	{"CHECK-NOT: {{x{2}}}", "(x{2})"},
	{"CHECK-NOT: {{}}", "is empty"},
	{"CHECK-NOT: {{x", "never closed"},
	{"CHECK-NOT: [[X:[a]]", "never closed"},
	{"CHECK-NOT: [[1X:a]]", "not the name"},
}

// FileCheck passes these, most of them without checking anything.
var stricter = []example{
	{"CHECK: mul\nCHECK-NXT: fma", "did you mean CHECK-NEXT:?"},
	{"; CHECK: mul\n; CHEKC: fma", "did you mean CHECK:?"},
	{"; CHECK: mul\n; check-not: add", "did you mean CHECK-NOT:?"},
	{"; CHECK: mul\nCHCK: fma", "did you mean CHECK:?"},
	{"CHECK: mul\nCHECK fma", "a colon must follow"},
	{"CHECK: mul\nCHECK-SM80: fma", "not a directive"},
	{"CHECK: mul\nNEXT: fma", "pattern line 2"},
	{"CHECK: mul\nfma", "not a directive"},
	{"CHECK: %f[[#N:]]", "not the name"},
}

func TestVerdicts(t *testing.T) {
	for _, e := range append(shared, stricter...) {
		for _, text := range []string{ptx, strings.ReplaceAll(ptx, "\n", "\r\n")} {
			err := filecheck.Match(text, e.patterns)
			if (err == nil) != (e.diag == "") || err != nil && !strings.Contains(err.Error(), e.diag) {
				t.Errorf("%q: got %v, want %q", e.patterns, err, e.diag)
			}
		}
	}
}

func TestNestedRepeatsEnd(t *testing.T) {
	if filecheck.Match(ptx, "CHECK: [[X:(.*)*]]{{(.*)*}}[[X]]never") == nil {
		t.Error("it passed")
	}
}

func TestEmptyTextNeverPasses(t *testing.T) {
	if filecheck.Match("", "CHECK-NOT: fma") == nil {
		t.Error("it passed")
	}
}

func TestMessage(t *testing.T) {
	err := filecheck.Match(ptx, "\n\tCHECK: ld.global.f32 [[A:%f.]]\n\tCHECK: mul.f32 {{.*}}, [[A]]")
	const want = `pattern line 3: CHECK: mul.f32 {{.*}}, [[A]]
not found, where [[A]] is "%f1"
  searched from  line 2: ld.global.f32 %f1, [%rd1];
  nearest        line 4: mul.rn.f32 %f3, %f1, %f2;`
	if err == nil {
		t.Fatal("it passed")
	}
	if diff := cmp.Diff(want, err.Error()); diff != "" {
		t.Error(diff)
	}
}
