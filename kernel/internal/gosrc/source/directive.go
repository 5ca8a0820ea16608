package source

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/suggest"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Directives is what the comments before a declaration say of it.
type Directives struct {
	Kernel, Export, Constant bool
	Inline, NoInline         bool
	// NoChecks leaves out the checks of the function's own text.
	NoChecks bool
	// Extern is the name of the function that stands for this one on the device.
	Extern string
	// Intrinsic is the entry of the catalogue that does, and perhaps another for float64.
	Intrinsic []string
	Bounds    target.Bounds
	Promises  []Promise
	// Promised is where the first bound or promise stands, if any does.
	Promised token.Pos
}

// Promise is what a directive says of one parameter of a kernel.
type Promise struct {
	Pos               token.Pos
	Param             string
	NoAlias, ReadOnly bool
	Align             int
}

// Bound reports whether something else stands for the function's body on the device.
func (d *Directives) Bound() bool { return d.Extern != "" || d.Intrinsic != nil }

// Unroll returns the count that a directive gives the loop, or 0.
func (p *Package) Unroll(loop ast.Stmt) int { return p.unroll[loop] }

// A place is a kind of thing that a directive can stand before.
type place uint8

const (
	onFunc place = 1 << iota
	onMethod
	onVar
	onLoop
)

var directives = map[string]struct {
	places place
	usage  string
}{
	"kernel":    {onFunc | onVar, "//gonvvm:kernel before a function, or before var Name = Generic[T]"},
	"export":    {onFunc | onVar, "//gonvvm:export before a function, or before var Name = Generic[T]"},
	"bounds":    {onFunc | onVar, "//gonvvm:bounds block=16,16 before a kernel; the other keys are maxblock, minblocks, registers, cluster and maxcluster"},
	"noalias":   {onFunc | onVar, "//gonvvm:noalias x y before a kernel"},
	"readonly":  {onFunc | onVar, "//gonvvm:readonly x y before a kernel"},
	"align":     {onFunc | onVar, "//gonvvm:align 16 x y before a kernel"},
	"extern":    {onFunc, "//gonvvm:extern or //gonvvm:extern name before a function"},
	"intrinsic": {onFunc | onMethod, "//gonvvm:intrinsic name before a function"},
	"inline":    {onFunc | onMethod, "//gonvvm:inline before a function"},
	"nochecks":  {onFunc | onMethod, "//gonvvm:nochecks before a function"},
	"constant":  {onVar, "//gonvvm:constant before one variable of the package"},
	"unroll":    {onLoop, "//gonvvm:unroll or //gonvvm:unroll 4 before a loop"},
}

// subject is what a directive stands before.
type subject struct {
	place place
	decl  *Decl
	loop  ast.Stmt
}

func (p *Package) subjects(tree *ast.File) map[token.Pos]subject {
	all := map[token.Pos]subject{}
	declared := func(at token.Pos, name *ast.Ident, kind place) {
		if d := p.decls[p.Info.Defs[name]]; d != nil {
			if _, isConst := d.Object.(*types.Const); !isConst {
				all[at] = subject{place: kind, decl: d}
			}
		}
	}
	ast.PreorderStack(tree, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if declared(n.Pos(), n.Name, onFunc); n.Recv != nil {
				declared(n.Pos(), n.Name, onMethod)
			}
		case *ast.ValueSpec:
			if group := stack[len(stack)-1].(*ast.GenDecl); len(n.Names) == 1 {
				if declared(n.Pos(), n.Names[0], onVar); len(group.Specs) == 1 {
					declared(group.Pos(), n.Names[0], onVar)
				}
			}
		case *ast.ForStmt, *ast.RangeStmt:
			all[n.Pos()] = subject{place: onLoop, loop: n.(ast.Stmt)}
			if label, ok := stack[len(stack)-1].(*ast.LabeledStmt); ok {
				all[label.Pos()] = all[n.Pos()]
			}
		}
		return true
	})
	return all
}

// readDirectives applies each directive to the code that follows it.
func (p *Package) readDirectives(tree *ast.File, file *token.File, text string, report func(pos token.Pos, rule, message, hint string)) {
	var comments []*ast.Comment
	for _, group := range tree.Comments {
		comments = append(comments, group.List...)
	}
	follows := map[token.Pos]token.Pos{} // for each comment, where the next code starts
	for _, c := range slices.Backward(comments) {
		rest, end := text[file.Offset(c.Pos())+2:], "\n"
		if strings.HasPrefix(c.Text, "/*") {
			end = "*/"
		}
		_, rest, _ = strings.Cut(rest, end)
		next := file.Pos(len(text) - len(strings.TrimLeft(rest, " \t\r\n")))
		if follows[c.Pos()] = next; follows[next].IsValid() {
			follows[c.Pos()] = follows[next]
		}
	}
	subjects := p.subjects(tree)
	for _, c := range comments {
		s := subjects[follows[c.Pos()]]
		if line, ok := strings.CutPrefix(c.Text, "//gonvvm:"); ok {
			if message, hint := p.apply(s, c.Pos(), line); message != "" {
				report(c.Pos(), RuleDirective, message, hint)
			}
		} else if strings.TrimSpace(c.Text) == "//go:noinline" && s.decl != nil {
			s.decl.NoInline = true
		} else if strings.HasPrefix(c.Text, "//go:embed ") && s.decl != nil {
			s.decl.embedded = c.Pos()
		} else if local, _, _ := linkname(c.Text); local != "" {
			if v, ok := p.Types.Scope().Lookup(local).(*types.Var); ok {
				p.decls[v].linked = c.Pos()
			}
		} else if line, ok := strings.CutPrefix(c.Text, "// gonvvm:"); ok && directives[strings.Split(line, " ")[0]].places&s.place != 0 {
			report(c.Pos(), RuleDirective, "a directive has no space after its slashes", "write //gonvvm:"+line)
		}
	}
}

func (p *Package) apply(s subject, pos token.Pos, line string) (message, hint string) {
	line, _, _ = strings.Cut(line, "//")
	words := strings.Fields(line)
	if len(words) == 0 {
		words = []string{""}
	}
	name, args := words[0], words[1:]
	kind, known := directives[name]
	var err error
	switch {
	case !known:
		names := slices.Sorted(maps.Keys(directives))
		return fmt.Sprintf("there is no directive %q", name), suggest.Hint(name, slices.Values(names), "there are "+strings.Join(names, ", "))
	case kind.places&s.place == 0:
		err = errors.New("it does not apply to what follows it")
	case s.loop != nil:
		p.unroll[s.loop], err = unrollCount(args)
	default:
		err = s.decl.read(pos, name, args)
	}
	if err != nil {
		return fmt.Sprintf("gonvvm:%s: %v", name, err), "write " + kind.usage
	}
	return "", ""
}

// MaxUnroll is the most copies of a body that a directive can ask for.
const MaxUnroll = 1024

func unrollCount(args []string) (int, error) {
	if len(args) == 0 {
		return ir.UnrollFully, nil
	}
	n, err := positive(strings.Join(args, " "))
	if n > MaxUnroll {
		return 0, errors.Errorf("a loop is unrolled at most %d times", MaxUnroll)
	}
	return n, err
}

func positive(word string) (int, error) {
	n, err := strconv.ParseInt(word, 0, 32)
	if err != nil || n < 1 {
		return 0, errors.Errorf("%q is not a positive number", word)
	}
	return int(n), nil
}

func (d *Decl) read(pos token.Pos, name string, args []string) error {
	switch flag := map[string]*bool{"kernel": &d.Kernel, "export": &d.Export, "constant": &d.Constant, "inline": &d.Inline, "nochecks": &d.NoChecks}[name]; {
	case flag != nil && len(args) == 0:
		*flag = true
	case name == "extern" && len(args) <= 1:
		d.Extern = append(args, d.Object.Name())[0]
	case flag != nil, name == "extern", name == "intrinsic" && len(args) > 2:
		return errors.Errorf("%q is too much", args[len(args)-1])
	case len(args) == 0:
		return errors.New("something must follow it")
	case name == "intrinsic":
		d.Intrinsic = args
	default:
		if !d.Promised.IsValid() {
			d.Promised = pos
		}
		if name == "bounds" {
			return d.readBounds(args)
		}
		return d.readPromise(pos, name, args)
	}
	if roles := []bool{d.Kernel, d.Export, d.Constant, d.Extern != "", d.Intrinsic != nil}; len(slices.DeleteFunc(roles, func(has bool) bool { return !has })) > 1 {
		return errors.New("it contradicts the directive before it")
	}
	return nil
}

func (d *Decl) readPromise(pos token.Pos, name string, args []string) (err error) {
	promise := Promise{Pos: pos, NoAlias: name == "noalias", ReadOnly: name == "readonly"}
	if name == "align" {
		if promise.Align, err = positive(args[0]); err != nil {
			return err
		}
		if args = args[1:]; len(args) == 0 || promise.Align&(promise.Align-1) != 0 {
			return errors.New("it takes a power of two, and then parameters")
		}
	}
	for _, promise.Param = range strings.Fields(strings.ReplaceAll(strings.Join(args, " "), ",", " ")) {
		d.Promises = append(d.Promises, promise)
	}
	return nil
}

func (d *Decl) readBounds(args []string) (err error) {
	b := &d.Bounds
	keys := map[string][]*int{
		"block": {&b.Block.X, &b.Block.Y, &b.Block.Z}, "maxblock": {&b.MaxBlock.X, &b.MaxBlock.Y, &b.MaxBlock.Z},
		"minblocks": {&b.MinBlocksPerSM}, "registers": {&b.MaxRegisters},
		"cluster": {&b.Cluster.X, &b.Cluster.Y, &b.Cluster.Z}, "maxcluster": {&b.MaxClusterBlocks},
	}
	for _, arg := range args {
		key, list, _ := strings.Cut(arg, "=")
		numbers := strings.Split(list, ",")
		if len(numbers) > len(keys[key]) {
			return errors.Errorf("%q is not a bound", arg)
		}
		for i, number := range numbers {
			if *keys[key][i], err = positive(number); err != nil {
				return err
			}
		}
	}
	return b.Check(0)
}
