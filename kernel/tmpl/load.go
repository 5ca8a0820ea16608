package tmpl

import (
	"slices"
	"strconv"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/ir"
)

// maxFiles ends includes that go on for ever through a linked folder.
const maxFiles = 1000

// A source is where a template's files come from.
type source struct {
	resolve func(from, included string) (string, error)
	read    func(name string) (string, error)
	keys    func(string) // if it is not nil, the template's sawKey
}

type file struct {
	name   string
	lines  lines
	scopes []scope
}

// lines holds the offset at which each line of a text starts.
type lines []int

func linesOf(text string) lines {
	starts, offset := lines{0}, 0
	for line := range strings.Lines(text) {
		if offset += len(line); strings.HasSuffix(line, "\n") {
			starts = append(starts, offset)
		}
	}
	return starts
}

func (f *file) pos(offset int) ir.Pos {
	line, _ := slices.BinarySearch(f.lines, offset+1)
	return ir.Pos{File: f.name, Line: line, Column: offset - f.lines[line-1] + 1}
}

func (f *file) offset(pos ir.Pos) int { return f.lines[pos.Line-1] + pos.Column - 1 }

func (f *file) report(s *slip) error { return diagnostic(f.pos(s.offset), s.message, s.hint) }

// An origin is a place in a template that writes output.
type origin struct {
	file   *file
	offset int
	role   role
}

// A role says what an origin writes. All but text are marks: bytes of ours that are not output.
type role uint8

const (
	roleText   role = iota
	roleAction      // what follows comes from the action there
	roleEnter       // a template starts
	roleLeave       // a template ends
)

type loader struct {
	*Template
	source
	done  map[*parse.Tree]bool
	bytes int // of all the files
}

// alias returns the name by which text/template knows a file. It would take a % for a verb in its errors.
func alias(name string) string { return strings.ReplaceAll(name, "%", "\x00") }

func load(name string, from source) (*Template, error) {
	if name == "" {
		return nil, errors.New("the template has no name; its errors are reported under it")
	}
	t := &Template{name: name, files: map[string]*file{}, origins: map[*byte]*origin{}, calls: map[origin]*call{}, sawKey: from.keys}
	if t.sawKey == nil {
		t.sawKey = func(string) {}
	}
	text, err := from.read(name)
	if err == nil {
		t.isGo = parser.IsGo(name, text)
		t.set = template.New("").Funcs((&rendering{Template: t}).functions()).Option("missingkey=error")
		err = (&loader{Template: t, source: from, done: map[*parse.Tree]bool{}}).add(name, text)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (l *loader) add(name, text string) error {
	if l.bytes += len(text); l.bytes > parser.MaxBytes {
		return parser.TooLarge(name)
	}
	text = parser.Decode(text)
	f := &file{name: name, lines: linesOf(text)}
	l.files[name] = f
	if s := tooDeep(text); s != nil {
		return f.report(s)
	}
	if _, err := l.set.New(alias(name)).Parse(text); err != nil {
		failed := l.failureOf(err)
		if s := nestedLiteral(f, text, failed.pos.Line); s != nil && l.isGo {
			return f.report(s)
		}
		if s := firstSlip(text, failed.message == "unexpected EOF"); s != nil && f.pos(s.offset).Line <= failed.pos.Line {
			return f.report(s)
		}
		return l.explain(err, nil)
	}
	var trees []*parse.Tree // the file itself, and what it defines
	for _, t := range l.set.Templates() {
		if t.Tree != nil && !l.done[t.Tree] {
			l.done[t.Tree], trees = true, append(trees, t.Tree)
		}
	}
	slices.SortFunc(trees, func(a, b *parse.Tree) int { return int(a.Root.Pos - b.Root.Pos) })
	for _, tree := range trees {
		if err := l.instrument(f, tree.Root, noBinder, nesting{}); err != nil {
			return err
		}
		root := tree.Root
		root.Nodes = slices.Concat([]parse.Node{l.mark(f, root.Pos, roleEnter, 0)}, root.Nodes, []parse.Node{l.mark(f, root.Pos, roleLeave, 0)})
	}
	return nil
}

// mark returns a node that writes bytes of ours, with its role: one for itself, and one for each step of its action.
func (l *loader) mark(f *file, at parse.Pos, role role, steps int) parse.Node {
	node := &parse.TextNode{NodeType: parse.NodeText, Pos: at, Text: make([]byte, 1+steps, 16+steps)} // large enough for an address of its own
	l.origins[&node.Text[0]] = &origin{f, int(at), role}
	return node
}

// instrument registers the origin of each text, puts a mark before each action and hooks into it,
// and loads what is included. dot is what binds dot in the list, and open counts the blocks around it.
func (l *loader) instrument(f *file, list *parse.ListNode, dot binder, open nesting) error {
	if list == nil {
		return nil
	}
	nodes := []parse.Node{l.mark(f, list.Pos, roleAction, 0)} // so that even an empty loop is seen to run
	for _, node := range list.Nodes {
		var branch *parse.BranchNode
		var err error
		steps, inner, within := 0, dot, nesting{open.blocks + 1, open.ranges}
		switch n := node.(type) {
		case *parse.TextNode:
			if len(n.Text) > 0 {
				l.origins[&n.Text[0]] = &origin{f, int(n.Pos), roleText}
			}
			nodes = append(nodes, n)
			continue
		case *parse.ActionNode:
			if node, err = l.include(f, n, dot, open); node == n && len(n.Pipe.Decl) == 0 {
				steps = l.hookPipe(n.Pipe, printedHook)
			} else if err == nil {
				steps = l.hookPipe(n.Pipe, noHook)
			}
		case *parse.TemplateNode:
			l.register(f, n, &call{name: n.Name, keyword: "template", quoted: strconv.Quote(n.Name), binder: dot, nesting: open})
			steps = l.hookPipe(n.Pipe, noHook)
		case *parse.IfNode:
			branch = &n.BranchNode
		case *parse.RangeNode:
			branch, inner = &n.BranchNode, rangeBinder
			within.ranges++
		case *parse.WithNode:
			branch, inner = &n.BranchNode, withBinder
		case *parse.BreakNode, *parse.ContinueNode:
			steps = jumpSteps
		}
		if branch != nil {
			steps = l.hookBranch(branch)
			if err = l.instrument(f, branch.List, inner, within); err == nil {
				err = l.instrument(f, branch.ElseList, dot, within)
			}
		}
		if err != nil {
			return err
		}
		nodes, f.scopes = append(nodes, l.mark(f, node.Position(), roleAction, steps), node), append(f.scopes, scope{int(node.Position()), dot})
	}
	list.Nodes = nodes
	return nil
}

// register records a call under the mark that comes before it.
func (l *loader) register(f *file, n *parse.TemplateNode, c *call) {
	if c.pos = f.pos(int(n.Pos)); n.Pipe != nil {
		c.data = n.Pipe.String()
	}
	l.calls[origin{f, int(n.Pos), roleAction}] = c
}

// include turns {{include "file" data}} into {{template "file" data}}, so that
// its output keeps its origins. Other actions are returned as they are.
func (l *loader) include(f *file, action *parse.ActionNode, dot binder, open nesting) (parse.Node, error) {
	args := action.Pipe.Cmds[0].Args
	if word, ok := args[0].(*parse.IdentifierNode); !ok || word.Ident != "include" {
		return action, nil
	}
	operand := args[min(1, len(args)-1)]
	included, ok := operand.(*parse.StringNode)
	if !ok {
		return nil, f.report(nameNotLiteral("include", int(operand.Position())))
	}
	if len(action.Pipe.Cmds) > 1 || len(action.Pipe.Decl) > 0 {
		return nil, diagnostic(f.pos(int(action.Pos)), "include has no value to pipe or assign", includeForm)
	}
	name, err := l.resolve(f.name, included.Text)
	if err != nil || l.files[name] == nil {
		var text string
		if err == nil {
			text, err = l.read(name)
		}
		if err == nil && len(l.files) >= maxFiles {
			err = errors.Errorf("there are more than %d files", maxFiles)
		}
		if err != nil {
			return nil, diagnostic(f.pos(int(included.Pos)), "cannot include "+included.Quoted+": "+err.Error(), "name it relative to the file that includes it")
		}
		if err := l.add(name, text); err != nil {
			return nil, err
		}
	}
	if action.Pipe.Cmds[0].Args = args[2:]; len(args) == 2 {
		action.Pipe.Cmds[0].Args = []parse.Node{&parse.DotNode{NodeType: parse.NodeDot, Pos: action.Pos}}
	}
	node := &parse.TemplateNode{NodeType: parse.NodeTemplate, Pos: action.Pos, Name: alias(name), Pipe: action.Pipe}
	l.register(f, node, &call{name: name, keyword: "include", quoted: included.Quoted, binder: dot, nesting: open})
	return node, nil
}

const includeForm = `write {{include "file"}} or {{include "file" data}}, with a literal name, as an action of its own`
