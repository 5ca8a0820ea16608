package lower

import (
	"cmp"
	"fmt"
	"math"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Line info takes the one form that every back end turns into .loc and .file and
// nothing more: a unit that asks for directives only, and LLVM 7's fields.

// lineWriter makes each record once.
type lineWriter struct {
	ll.Lines
	unit      *metadata.DICompileUnit
	signature *metadata.DISubroutineType
	files     map[string]*metadata.DIFile
}

// note records that the new node n comes from the source's node from.
func (l *lowering) note(n, from any) {
	if l.LineInfo {
		l.sources[n] = from
	}
}

// addLines gives every function and instruction the position of its source. What has
// none takes that of the code before it: LLVM refuses a call without a location.
func (l *lowering) addLines() {
	if !l.LineInfo {
		return
	}
	const mergeWarns, debugVersion = 2, 3
	w := lineWriter{
		Lines:     ll.Lines{Subprograms: map[*llir.Func]*metadata.DISubprogram{}, Locations: make(map[ll.Node]*metadata.DILocation, len(l.sources))},
		signature: &metadata.DISubroutineType{Types: ll.NewTuple()},
		files:     map[string]*metadata.DIFile{},
	}
	for _, f := range l.Funcs {
		if len(f.Blocks) > 0 {
			w.function(f, l.posOf)
		}
	}
	if w.unit == nil {
		return
	}
	l.Lines = &w.Lines
	ll.AddNamed(l.Lowered.Module, "llvm.dbg.cu", w.unit)
	ll.AddNamed(l.Lowered.Module, ll.FlagsName,
		ll.NewTuple(ll.Const(types.I32, mergeWarns), &metadata.String{Value: "Debug Info Version"}, ll.Const(types.I32, debugVersion)))
}

// posOf returns the position of a new node as far as LLVM can hold it, or zero.
func (l *lowering) posOf(n ll.Node) ll.Pos {
	if l.sources[n] == nil {
		return ll.Pos{}
	}
	p := l.source.PosOf(l.sources[n].(ll.Node))
	if p.Line < 1 || p.Line > math.MaxInt32 {
		return ll.Pos{}
	}
	if p.Column < 0 || p.Column > math.MaxUint16 {
		p.Column = 0
	}
	return ll.Pos{File: p.File, Line: p.Line, Column: p.Column}
}

func (w *lineWriter) function(f *llir.Func, posOf func(ll.Node) ll.Pos) {
	at := posOf(f)
	for n := range ll.Body(f) {
		if at != (ll.Pos{}) {
			break
		}
		at = posOf(n)
	}
	file := w.file(at.File)
	if w.unit == nil {
		w.unit = &metadata.DICompileUnit{
			Distinct: true, Language: enum.DwarfLangC99, File: file, Producer: "gonvvm", IsOptimized: true, EmissionKind: directivesOnly,
		}
	}
	sub := &metadata.DISubprogram{
		Distinct: true, Name: f.GlobalName, Scope: file, File: file, Line: int64(at.Line), ScopeLine: int64(at.Line),
		Type: w.signature, IsLocal: ll.IsLocal(f.Linkage), IsDefinition: true, IsOptimized: true, Unit: w.unit,
	}
	w.Subprograms[f] = sub

	scopes, locations := map[*metadata.DIFile]metadata.Field{file: sub}, map[ll.Pos]*metadata.DILocation{}
	for n := range ll.Body(f) {
		if at = cmp.Or(posOf(n), at); locations[at] == nil {
			in := w.file(at.File)
			if scopes[in] == nil {
				scopes[in] = &metadata.DILexicalBlockFile{Scope: sub, File: in}
			}
			locations[at] = &metadata.DILocation{Line: int64(at.Line), Column: int64(at.Column), Scope: scopes[in]}
		}
		w.Locations[n] = locations[at]
	}
}

// directivesOnly is LLVM's DebugDirectivesOnly, which llir lacks. The other kinds put
// "debug" into the PTX's target, which ptxas refuses to optimise.
const directivesOnly enum.EmissionKind = 3

func (w *lineWriter) file(name string) *metadata.DIFile {
	if w.files[name] == nil {
		w.files[name] = &metadata.DIFile{Filename: fileName(name)}
	}
	return w.files[name]
}

// fileName writes as %XX the bytes that PTX cannot hold: ptxas reads no escape in a
// string and nothing but ASCII, and llc copies the name into comments as it is.
func fileName(name string) string {
	var safe []byte
	for _, c := range []byte(cmp.Or(name, "<unknown>")) {
		if c < ' ' || c > '~' || c == '"' {
			safe = fmt.Appendf(safe, "%%%02X", c)
		} else {
			safe = append(safe, c)
		}
	}
	return string(safe)
}
