package tmpl

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/parser"
	"github.com/gonvvm/gonvvm/ir"
)

// maxFiles ends includes that go on for ever through a linked folder.
const maxFiles = 1000

// A source is where a template's files come from.
type source struct {
	resolve func(from, included string) string
	read    func(name string) (string, error)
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
	done map[*parse.Tree]bool
}

func load(name string, from source) (*Template, error) {
	if name == "" {
		return nil, errors.New("the template has no name; its faults are reported under it")
	}
	t := &Template{name: name, files: map[string]*file{}, origins: map[*byte]origin{}, calls: map[origin]*call{}}
	text, err := from.read(name)
	if err == nil {
		t.isGo = parser.IsGo(name, text)
		t.set = template.New("").Funcs(t.functions(new(rendering))).Option("missingkey=error")
		err = (&loader{t, from, map[*parse.Tree]bool{}}).add(name, text)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (l *loader) add(name, text string) error {
	if len(text) > parser.MaxBytes {
		return parser.TooLarge(name)
	}
	text = parser.Decode(text)
	f := &file{name: name, lines: linesOf(text)}
	l.files[name] = f
	if offset := tooDeep(text); offset >= 0 {
		return diagnostic(f.pos(offset), "actions are nested more than "+strconv.Itoa(parser.MaxDepth)+" deep", "move the inner ones into a template of their own")
	}
	if _, err := l.set.New(name).Parse(text); err != nil {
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
		if err := l.instrument(f, tree.Root, noBinder); err != nil {
			return err
		}
		root := tree.Root
		root.Nodes = slices.Concat([]parse.Node{l.mark(f, root.Pos, roleEnter)}, root.Nodes, []parse.Node{l.mark(f, root.Pos, roleLeave)})
	}
	return nil
}

// tooDeep returns the offset of a block that is nested too deep, or -1.
// text/template would recurse into it until the stack overflows.
func tooDeep(text string) int {
	depth := 0
	for _, m := range regexp.MustCompile(`\{\{-?\s*(if|range|with|block|define|end)\b`).FindAllStringSubmatchIndex(text, -1) {
		if depth++; text[m[2]:m[3]] == "end" {
			depth = max(depth-2, 0)
		} else if depth > parser.MaxDepth {
			return m[0]
		}
	}
	return -1
}

// mark returns a node that writes a byte of ours, with its role.
func (l *loader) mark(f *file, at parse.Pos, role role) parse.Node {
	node := &parse.TextNode{NodeType: parse.NodeText, Pos: at, Text: make([]byte, 1, 16)} // large enough for an address of its own
	l.origins[&node.Text[0]] = origin{f, int(at), role}
	return node
}

// instrument registers the origin of each text, puts a mark before each action,
// and loads what is included. dot is what binds dot in the list.
func (l *loader) instrument(f *file, list *parse.ListNode, dot binder) error {
	if list == nil {
		return nil
	}
	nodes := []parse.Node{l.mark(f, list.Pos, roleAction)} // so that even an empty loop is seen to run
	for _, node := range list.Nodes {
		var branch *parse.BranchNode
		var err error
		inner := dot
		switch n := node.(type) {
		case *parse.TextNode:
			if len(n.Text) > 0 {
				l.origins[&n.Text[0]] = origin{f, int(n.Pos), roleText}
			}
			nodes = append(nodes, n)
			continue
		case *parse.ActionNode:
			nodes = append(nodes, l.mark(f, n.Pos, roleAction))
			node, err = l.include(f, n, dot)
		case *parse.TemplateNode:
			nodes = append(nodes, l.mark(f, n.Pos, roleAction))
			l.register(f, n, "template", strconv.Quote(n.Name), dot)
		case *parse.IfNode:
			branch = &n.BranchNode
		case *parse.RangeNode:
			branch, inner = &n.BranchNode, rangeBinder
		case *parse.WithNode:
			branch, inner = &n.BranchNode, withBinder
		}
		if branch != nil {
			if err = l.instrument(f, branch.List, inner); err == nil {
				err = l.instrument(f, branch.ElseList, dot)
			}
		}
		if err != nil {
			return err
		}
		nodes, f.scopes = append(nodes, node), append(f.scopes, scope{int(node.Position()), dot})
	}
	list.Nodes = nodes
	return nil
}

// register records a call under the mark that comes before it.
func (l *loader) register(f *file, n *parse.TemplateNode, keyword, quoted string, dot binder) {
	c := &call{name: n.Name, pos: f.pos(int(n.Pos)), keyword: keyword, quoted: quoted, binder: dot}
	if n.Pipe != nil {
		c.data = n.Pipe.String()
	}
	l.calls[origin{f, int(n.Pos), roleAction}] = c
}

// include turns {{include "file" data}} into {{template "file" data}}, so that
// its output keeps its origins. Other actions are returned as they are.
func (l *loader) include(f *file, action *parse.ActionNode, dot binder) (parse.Node, error) {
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
	name := l.resolve(f.name, included.Text)
	if l.files[name] == nil {
		text, err := l.read(name)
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
	node := &parse.TemplateNode{NodeType: parse.NodeTemplate, Pos: action.Pos, Name: name, Pipe: action.Pipe}
	l.register(f, node, "include", included.Quoted, dot)
	return node, nil
}

const includeForm = `write {{include "file"}} or {{include "file" data}}, with a literal name, as an action of its own`
