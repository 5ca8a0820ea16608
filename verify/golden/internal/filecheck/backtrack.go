package filecheck

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pkg/errors"
)

// A backtracker runs a regular expression that uses a capture of its own, which
// package regexp cannot. No state is tried twice, so the time is polynomial.
type backtracker struct {
	prog *syntax.Prog
	// repeats maps each empty group that stands for a use to the group it repeats.
	repeats map[int]int

	text         string
	bounds, best []int
	tried        map[state]bool
}

type state struct {
	pc     uint32
	pos    int
	bounds string
}

func newBacktracker(expr string, repeats map[int]int) (*backtracker, error) {
	re, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		return nil, errors.WithStack(err)
	}
	prog, err := syntax.Compile(re.Simplify())
	return &backtracker{prog: prog, repeats: repeats}, errors.WithStack(err)
}

// find is regexp's FindStringSubmatchIndex, for the leftmost longest match.
func (b *backtracker) find(text string) []int {
	b.text, b.bounds, b.best, b.tried = text, make([]int, b.prog.NumCap), nil, map[state]bool{}
	for start := 0; start <= len(text) && b.best == nil; {
		b.bounds[0] = start
		b.run(uint32(b.prog.Start), start)
		r, size := b.runeAt(start)
		if r == '\n' && len(b.tried) > 0 {
			b.tried = map[state]bool{} // only to bound the memory
		}
		start += max(size, 1)
	}
	return b.best
}

// run follows every path from an instruction, and leaves b.bounds as it was.
func (b *backtracker) run(pc uint32, pos int) {
	for {
		inst := &b.prog.Inst[pc]
		switch inst.Op {
		case syntax.InstFail:
			return
		case syntax.InstMatch:
			if b.best == nil || pos > b.best[1] {
				b.best = slices.Clone(b.bounds)
				b.best[1] = pos
			}
			return
		case syntax.InstAlt, syntax.InstAltMatch:
			if !b.visit(pc, pos) {
				return
			}
			b.run(inst.Out, pos)
			pc = inst.Arg
			continue
		case syntax.InstCapture:
			b.capture(inst, pos)
			return
		case syntax.InstEmptyWidth:
			before := rune(-1)
			if pos > 0 {
				before, _ = utf8.DecodeLastRuneInString(b.text[:pos])
			}
			if after, _ := b.runeAt(pos); !inst.MatchEmptyWidth(before, after) {
				return
			}
		case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
			r, size := b.runeAt(pos)
			if size == 0 || !inst.MatchRune(r) {
				return
			}
			pos += size
		case syntax.InstNop:
		}
		pc = inst.Out
	}
}

// capture passes the start or the end of a group.
func (b *backtracker) capture(inst *syntax.Inst, pos int) {
	slot := int(inst.Arg)
	if from, ok := b.repeats[slot/2]; ok && slot%2 == 1 {
		value := b.text[b.bounds[2*from]:b.bounds[2*from+1]]
		if !strings.HasPrefix(b.text[pos:], value) {
			return
		}
		pos += len(value)
	}
	old := b.bounds[slot]
	b.bounds[slot] = pos
	b.run(inst.Out, pos)
	b.bounds[slot] = old
}

// visit reports whether the state is new.
func (b *backtracker) visit(pc uint32, pos int) bool {
	var bounds []byte
	for _, n := range b.bounds[2:] {
		bounds = binary.AppendUvarint(bounds, uint64(n))
	}
	s := state{pc, pos, string(bounds)}
	if b.tried[s] {
		return false
	}
	b.tried[s] = true
	return true
}

// runeAt returns -1 and 0 at the end of the text.
func (b *backtracker) runeAt(pos int) (r rune, size int) {
	if pos == len(b.text) {
		return -1, 0
	}
	return utf8.DecodeRuneInString(b.text[pos:])
}
