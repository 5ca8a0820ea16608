package nvptx_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// A program and a library are read alike, and as ptxas reads them.
func TestPTXAsPeopleSaveIt(t *testing.T) {
	const plain = ".version 7.0\n.target sm_80\n.address_size 64\n// note\n.visible .func f() { ret; }\n"
	m := must.Get(parse.Text("k.ll", "declare void @f()\ndefine ptx_kernel void @k() {\n call void @f()\n ret void\n}"))
	options := testenv.Named(t, "libnvvm-13.0").Options
	options.Arch, options.Format = target.SM80, nvptx.Cubin
	for text, want := range map[string]string{
		"\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"): "<nil>",
		plain + "\x00": "<nil>",
		strings.Replace(plain, "note", "noté", 1): "f.ptx:4:7: error: the PTX holds the byte 0xc3",
		strings.Replace(plain, "note", "\x00", 1): "f.ptx:4:4: error: the PTX holds the byte 0x00",
	} {
		options.Link = []nvptx.Library{{Name: "f.ptx", Data: []byte(text)}}
		contains(t, fmt.Sprint(must.ErrOf(nvptx.ParsePTX("f.ptx", text))), want)
		contains(t, fmt.Sprint(must.ErrOf(nvptx.Compile(t.Context(), m, options))), want)
	}
}
