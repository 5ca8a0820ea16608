package object_test

import (
	"encoding/binary"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/ptx/object"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
)

func TestProducer(t *testing.T) {
	for _, major := range []int{14, 16, 19, 22} {
		as := exec.CommandContext(t.Context(), testenv.Tool(t, "llvm-as", major), "-o", "-")
		as.Stdin = strings.NewReader("declare void @f()")
		bitcode := must.Get(as.Output())
		wrapped := append(binary.LittleEndian.AppendUint32([]byte("\xde\xc0\x17\x0b\x00\x00\x00\x00"), 20), make([]byte, 8)...)
		for _, data := range [][]byte{bitcode, append(wrapped, bitcode...)} {
			if kind, got := object.KindOf(data), object.Producer(data); kind != object.Bitcode || got != major {
				t.Errorf("llvm-as %d wrote %q from LLVM %d", major, kind, got)
			}
		}
		random := rand.New(rand.NewPCG(1, uint64(major)))
		for range 2000 {
			damaged := []byte(string(bitcode[:1+random.IntN(40)]))
			damaged[random.IntN(len(damaged))] = byte(random.Uint32())
			if got := object.Producer(damaged); len(damaged) < 16 && got != 0 {
				t.Fatalf("%x is from LLVM %d", damaged, got)
			}
		}
	}
}

func TestKindOfText(t *testing.T) {
	for text, want := range map[string]object.Kind{
		"//\n// by nvcc\n/* a\nb */\r\n.version 8.0": object.PTX, "; .version 8.0\n": "", "": "", "define void @f()": "",
	} {
		if got := object.KindOf([]byte(text)); got != want {
			t.Errorf("%q is %q", text, got)
		}
	}
}
