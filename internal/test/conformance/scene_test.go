package conformance

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// A scene is IR that each thread of one warp runs, with the same in Go.
type scene struct {
	name string
	// ir is the body of a kernel, after any variables and functions and a line "---". It is given the thread's
	// number as the i32 %t and the i64 %t64, which no optimiser knows, and the thread's own memory at %mem.
	// It leaves an i64 in %r. In the name of a symbol, $ stands for a prefix that no other scene has.
	ir string
	// want returns %r, and makes the same changes to the memory.
	want func(t int, mem []byte) uint64
}

const (
	sceneThreads = 32
	sceneBytes   = 4096 // of each thread, at first random
)

func sceneModule(t *testing.T, scenes []scene) *ir.Module {
	t.Helper()
	var text strings.Builder
	for i, s := range scenes {
		symbols, body, found := strings.Cut(strings.ReplaceAll(s.ir, "@$", fmt.Sprintf("@s%d_", i)), "---")
		if !found {
			symbols, body = "", symbols
		}
		fmt.Fprintf(&text, `%s
define ptx_kernel void @scene%d(ptr %%out, ptr align 16 %%all) {
entry:
  %%tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %%cell = getelementptr i64, ptr %%out, i32 %%tid
  %%t64 = load i64, ptr %%cell
  %%t = trunc i64 %%t64 to i32
  %%mem = getelementptr [%d x i8], ptr %%all, i32 %%tid
  %s
  store i64 %%r, ptr %%cell
  ret void
}
`, symbols, i, sceneBytes, body)
	}
	m, err := parse.Text("scenes.ll", text.String())
	must.Succeed(t, err)
	return m
}

// runScenes also checks that lowering leaves its own output alone.
func runScenes(t *testing.T, least target.Arch, scenes []scene) {
	t.Helper()
	m := sceneModule(t, scenes)
	t.Run("fixed point", func(t *testing.T) { checkFixedPoint(t, m, target.SM80) })
	start, numbers := make([]byte, sceneThreads*sceneBytes), make([]uint64, sceneThreads)
	_, _ = rand.NewChaCha8([32]byte{}).Read(start) // it cannot fail
	for i := range numbers {
		numbers[i] = uint64(i)
	}
	gputest.RunFrom(t, least, m, func(t *testing.T, g *gputest.GPU) {
		for i, s := range scenes {
			t.Log(s.name) // in case it faults
			out, mem := gputest.Upload(g, numbers), gputest.Upload(g, start)
			g.Launch(fmt.Sprint("scene", i), gputest.Shape(1, sceneThreads), out, mem)
			results, left := gputest.Download(g, out), gputest.Download(g, mem)
			for thread, got := range results {
				own := slices.Clone(start[thread*sceneBytes:][:sceneBytes])
				if want := s.want(thread, own); got != want {
					t.Errorf("%s: thread %d gives %#x, want %#x", s.name, thread, got, want)
					break
				} else if !bytes.Equal(left[thread*sceneBytes:][:sceneBytes], own) {
					t.Errorf("%s: thread %d leaves the wrong bytes", s.name, thread)
					break
				}
			}
		}
	})
}

// fill replaces each word of pairs with the one after it.
func fill(text string, pairs ...any) string {
	words := make([]string, len(pairs))
	for i, p := range pairs {
		words[i] = fmt.Sprint(p)
	}
	return strings.NewReplacer(words...).Replace(text)
}

func always(r uint64) func(int, []byte) uint64 { return func(int, []byte) uint64 { return r } }

func either(c bool, x, y uint64) uint64 {
	if c {
		return x
	}
	return y
}
