package randgo_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/test/randgo"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func compile(p *randgo.Program) *ir.Module {
	return must.Get(gosrc.Text(randgo.FileName, p.Source, gosrc.Options{}))
}

func TestProgramDependsOnItsSeedAlone(t *testing.T) {
	if p := randgo.New(7); p.Source == randgo.New(8).Source || *p != *randgo.New(7) {
		t.Error("want equal programs for equal seeds only")
	}
}

func TestProgramsCoverTheLanguage(t *testing.T) {
	seen := map[string]bool{}
	for seed := range uint64(60) {
		ast.Inspect(must.Get(parser.ParseFile(token.NewFileSet(), "", randgo.New(seed).Source, 0)), func(n ast.Node) bool {
			switch n := n.(type) {
			case nil:
				return false
			case *ast.FuncDecl:
				return n.Name.Name == "thread" || strings.HasPrefix(n.Name.Name, "fn") // and not the prelude
			case *ast.Ident:
				seen[n.Name] = true
			case *ast.BinaryExpr:
				seen[n.Op.String()] = true
			case *ast.AssignStmt:
				seen[n.Tok.String()] = true
			case *ast.BranchStmt:
				seen[n.Tok.String()] = true
			}
			seen[reflect.TypeOf(n).Elem().Name()] = true
			return true
		})
	}
	for want := range strings.FieldsSeq(`+ - * / % & | ^ &^ << >> && || == != < <= > >= += -= *= /= %= &= |= ^= &^= <<= >>=
		break continue goto fallthrough LabeledStmt SwitchStmt RangeStmt ForStmt IncDecStmt SliceExpr KeyValueExpr IndexListExpr Ellipsis FuncLit
		min max copy clear panic nil iota complex real imag this I F FMA Sqrt Frexp OnesCount16 Mul64`) {
		if !seen[want] {
			t.Errorf("no program has %s", want)
		}
	}
}

// A program that wrote the same everywhere would agree with any compiler.
func TestOutputsVaryAndOneWrongBitShows(t *testing.T) {
	var columns, varied int
	for seed := range uint64(5) {
		p := randgo.New(seed)
		g := gputest.Simulate(t, compile(p))
		outputs, err := p.Run(g.Device, g.Module, 0, 1, 2, 3, 4, 5, 6, 7)
		if err != nil {
			continue // a thread panics; TestPrograms judges that
		}
		want := make([]randgo.Outcome, len(outputs))
		for i := range want {
			want[i].Output = outputs[i]
		}
		for c := range p.Columns {
			if columns++; slices.ContainsFunc(outputs, func(o []uint64) bool { return o[c] != outputs[0][c] }) {
				varied++
			}
		}
		must.Succeed(t, p.Check(g.Device, g.Module, want))
		want[3].Output[5] ^= 1 << 63
		if err := p.Check(g.Device, g.Module, want); err == nil || !strings.Contains(err.Error(), "thread 3 ") || !strings.Contains(err.Error(), "s.put(5, ") {
			t.Errorf("got %v, want a difference in thread 3 of column 5", err)
		}
	}
	if t.Logf("%d of %d columns differ among the threads", varied, columns); columns == 0 || 2*varied < columns {
		t.Error("want at least half")
	}
}

func TestBackEndsCompile(t *testing.T) {
	for i, name := range []string{"llc-14", "llc-22", "libnvvm-13.0"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			gputest.Compile(t, compile(randgo.New(100+uint64(i))), name, target.SM80)
		})
	}
}
