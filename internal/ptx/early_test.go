package ptx

import (
	"slices"
	"testing"
)

func TestOnlyAKernelThatWaitsFirstStartsEarly(t *testing.T) {
	const wait, load = "griddepcontrol.wait;\n", "ld.global.u32 x, [a];\n"
	for _, c := range []struct {
		body, callee string
		early        bool
	}{
		{body: wait + load, early: true},
		{body: "ld.param.u64 a, [p];\ncvta.to.global.u64 a, a;\n.loc 1 2 3\n{\n" + wait + "}\n" + load, early: true},
		{body: load},
		{body: "// " + wait + load},
		{body: load + wait},
		{body: ".loc 1 2 3 " + load + wait},
		{body: "@q " + wait + load},
		{body: "@q bra over;\n" + wait + "over:\n" + load},
		{body: "call f;\n" + wait, callee: load},
		{body: wait + "ld.global.nc.u32 x, [a];\n"},
		{body: wait + "call f;\n", callee: "ldu.global.u32 x, [a];\n"},
	} {
		text := ".version 8.0\n.target sm_90\n.extern .func g();\n.entry plain() {\nret;\n}\n" +
			".entry k(.param .u64 p) {\n.reg .u64 a;\n" + c.body + "}\n.func f() {\n" + c.callee + "}\n"
		if _, err := Parse(text); err != nil {
			t.Fatal(err)
		}
		if got := EarlyKernels(text); slices.Equal(got, []string{"k"}) != c.early || !c.early && got != nil {
			t.Errorf("got %q for\n%s", got, text)
		}
	}
}
