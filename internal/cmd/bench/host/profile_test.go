package host

import (
	"testing"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/verify"
)

// These benchmarks time our side alone and by stage, for -cpuprofile and -memprofile.

func repeat(b *testing.B, name string, work func() error) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if err := work(); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func stages(b *testing.B, w workload) {
	repeat(b, "emit", func() error { _, err := w.emit(); return err })
	repeat(b, "emit-typed", func() error { _, err := verifiedText(w.buildTyped()); return err })
	repeat(b, "build", func() error { return w.build().Err() })
	m := w.build()
	repeat(b, "verify", func() error { _, err := verify.Module(m, verify.Options{Arch: arch}); return err })
	repeat(b, "print", func() error { _, err := m.Text(ir.Typed, arch); return err })
	text, err := m.Text(ir.Typed, arch)
	if err != nil {
		b.Fatal(err)
	}
	repeat(b, "parse", func() error { _, err := parse.Text("workload.ll", text); return err })
}

func BenchmarkInstructions(b *testing.B) { stages(b, mixed(few)) }
func BenchmarkBlocks(b *testing.B)       { stages(b, branches(few)) }
func BenchmarkKernels(b *testing.B)      { stages(b, manyKernels(few)) }

func BenchmarkCacheHit(b *testing.B) {
	library, err := findLibrary()
	if err != nil {
		b.Skip(err)
	}
	dir := b.TempDir()
	repeat(b, "saxpy", func() error { _, err := compileSaxpy(b.Context(), library, dir); return err })
}
