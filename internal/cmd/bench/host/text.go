package host

import (
	"context"
	"fmt"
	"strings"

	"github.com/llir/llvm/asm"
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"
	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/cmd/bench/measure"
	"github.com/gonvvm/gonvvm/ir/parse"
)

// The size of the module that is emitted and parsed, and how often.
const (
	instructions = 100_000
	textRounds   = 15
)

func emit(ctx context.Context) ([]measure.Row, error) {
	w := mixed(instructions)
	if _, err := w.checkedText(); err != nil {
		return nil, err
	}
	return perInstruction(ctx, "emit",
		func() error { _, err := w.emit(); return err },
		func() error { _ = w.buildBare().String(); return nil })
}

func emitTyped(ctx context.Context) ([]measure.Row, error) {
	w := mixed(instructions)
	if err := w.checkTyped(); err != nil {
		return nil, err
	}
	return perInstruction(ctx, "emit-typed",
		func() error { _, err := verifiedText(w.buildTyped()); return err },
		func() error { _ = w.buildBare().String(); return nil })
}

func parseText(ctx context.Context) ([]measure.Row, error) {
	w := mixed(instructions)
	text, err := w.checkedText()
	if err != nil {
		return nil, err
	}
	m, err := parse.Text("workload.ll", text)
	if err != nil {
		return nil, err
	}
	if err := w.matches(m.LLIR()); err != nil {
		return nil, errors.WithMessage(err, "as parsed")
	}
	return perInstruction(ctx, "parse",
		func() error { _, err := parse.Text("workload.ll", text); return err },
		func() error { _, err := asm.ParseString("workload.ll", text); return err })
}

func perInstruction(ctx context.Context, name string, ours, baseline func() error) ([]measure.Row, error) {
	times, err := measure.Medians(ctx, textRounds, collected(ours), collected(baseline))
	if err != nil {
		return nil, err
	}
	row := measure.Times(name, times[0], times[1])
	row.Note = fmt.Sprintf("%v against %v an instruction", times[0]/instructions, times[1]/instructions)
	return []measure.Row{row}, nil
}

// checkedText returns what gonvvm emits for w, once llir's parser has found the right code in it.
func (w workload) checkedText() (string, error) {
	text, err := w.emit()
	if err != nil {
		return "", err
	}
	m, err := asm.ParseString("workload.ll", text)
	if err != nil {
		return "", errors.Wrap(err, "llir cannot read what was emitted")
	}
	return text, errors.WithMessage(w.matches(m), "as emitted")
}

// matches compares the code in m, which it changes, with what llir builds for w.
func (w workload) matches(m *llir.Module) error {
	got, want := strings.Split(code(m), "\n"), strings.Split(code(w.buildBare()), "\n")
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			return errors.Errorf("line %d of the code is %q, and llir's is %q", i+1, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		return errors.Errorf("the code has %d lines, and llir's has %d", len(got), len(want))
	}
	return nil
}

// code returns the bodies in m as llir prints them, without names and default alignments.
func code(m *llir.Module) string {
	var text strings.Builder
	for _, f := range m.Funcs {
		for _, p := range f.Params {
			p.SetName("")
		}
		for _, b := range f.Blocks {
			b.SetName("")
			for _, inst := range b.Insts {
				if v, ok := inst.(value.Named); ok {
					v.SetName("")
				}
			}
		}
		if err := f.AssignIDs(); err != nil {
			return err.Error()
		}
		for _, b := range f.Blocks {
			fmt.Fprintln(&text, f.Name(), strings.ReplaceAll(b.LLString(), ", align 4", ""))
		}
	}
	return text.String()
}
