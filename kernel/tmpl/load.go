package tmpl

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/parser"
	"github.com/gonvvm/gonvvm/internal/suggest"
	"github.com/gonvvm/gonvvm/ir"
)

const ruleTemplate = "template"

// maxFiles ends includes that go on for ever through a linked folder.
const maxFiles = 1000

// A source is where a template's files come from.
type source struct {
	resolve func(from, included string) string
	read    func(name string) (string, error)
}

type file struct {
	name  string
	lines lines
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

// An origin is a place in a template that writes output.
type origin struct {
	file   *file
	offset int
	// mark is set for a byte of ours that is not output. It says that what follows
	// comes from the action there.
	mark bool
}

func diagnostic(pos ir.Pos, message, hint string) error {
	return ir.Diagnostics{{Pos: pos, Rule: ruleTemplate, Message: message, Hint: hint}}.Err()
}

type loader struct {
	*Template
	source
	done map[*parse.Tree]bool
}

func load(name string, from source) (*Template, error) {
	if name == "" {
		return nil, errors.New("the template has no name; its faults are reported under it")
	}
	t := &Template{name: name, files: map[string]*file{}, origins: map[*byte]origin{}}
	t.set = template.New("").Funcs(functions(new(rendering))).Option("missingkey=error")
	text, err := from.read(name)
	if err == nil {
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
	f := &file{name, linesOf(text)}
	l.files[name] = f
	if offset := tooDeep(text); offset >= 0 {
		return diagnostic(f.pos(offset), "actions are nested more than "+strconv.Itoa(parser.MaxDepth)+" deep", "move the inner ones into a template of their own")
	}
	if _, err := l.set.New(name).Parse(text); err != nil {
		return l.explain(err)
	}
	var trees []*parse.Tree // the file itself, and what it defines
	for _, t := range l.set.Templates() {
		if t.Tree != nil && !l.done[t.Tree] {
			l.done[t.Tree], trees = true, append(trees, t.Tree)
		}
	}
	slices.SortFunc(trees, func(a, b *parse.Tree) int { return int(a.Root.Pos - b.Root.Pos) })
	for _, tree := range trees {
		if err := l.instrument(f, tree.Root); err != nil {
			return err
		}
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

// instrument registers the origin of each text, puts a mark before each action,
// and loads what is included.
func (l *loader) instrument(f *file, list *parse.ListNode) error {
	if list == nil {
		return nil
	}
	mark := func(at parse.Pos) parse.Node {
		node := &parse.TextNode{NodeType: parse.NodeText, Pos: at, Text: make([]byte, 1, 16)} // large enough for an address of its own
		l.origins[&node.Text[0]] = origin{f, int(at), true}
		return node
	}
	nodes := []parse.Node{mark(list.Pos)} // so that even an empty loop is seen to run
	for _, node := range list.Nodes {
		var branch *parse.BranchNode
		var err error
		switch n := node.(type) {
		case *parse.TextNode:
			if len(n.Text) > 0 {
				l.origins[&n.Text[0]] = origin{f, int(n.Pos), false}
			}
		case *parse.ActionNode:
			nodes = append(nodes, mark(n.Pos))
			node, err = l.include(f, n)
		case *parse.IfNode:
			branch = &n.BranchNode
		case *parse.RangeNode:
			branch = &n.BranchNode
		case *parse.WithNode:
			branch = &n.BranchNode
		}
		if branch != nil {
			if err = l.instrument(f, branch.List); err == nil {
				err = l.instrument(f, branch.ElseList)
			}
		}
		if err != nil {
			return err
		}
		nodes = append(nodes, node)
	}
	list.Nodes = nodes
	return nil
}

// include turns {{include "file" data}} into {{template "file" data}}, so that
// its output keeps its origins. Other actions are returned as they are.
func (l *loader) include(f *file, action *parse.ActionNode) (parse.Node, error) {
	args := action.Pipe.Cmds[0].Args
	if word, ok := args[0].(*parse.IdentifierNode); !ok || word.Ident != "include" {
		return action, nil
	}
	included, ok := args[min(1, len(args)-1)].(*parse.StringNode)
	if !ok || len(action.Pipe.Cmds) > 1 || len(action.Pipe.Decl) > 0 {
		return nil, diagnostic(f.pos(int(action.Pos)), "include is not used as it must be", includeForm)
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
	return &parse.TemplateNode{NodeType: parse.NodeTemplate, Pos: action.Pos, Name: name, Pipe: action.Pipe}, nil
}

const includeForm = `write {{include "file"}} or {{include "file" data}}, as an action of its own`

// explain turns an error of text/template, which has its position only as text, into a diagnostic.
func (t *Template) explain(err error) error {
	text := strings.TrimPrefix(err.Error(), "template: ")
	pos := ir.Pos{File: t.name}
	for name := range t.files {
		rest, ok := strings.CutPrefix(text, name)
		if m := regexp.MustCompile(`^:(\d+)(?::(\d+))?: (?s:executing ".*?" at <.*?>: )?(?:error calling )?`).FindStringSubmatch(rest); ok && m != nil {
			pos.File, text = name, rest[len(m[0]):]
			pos.Line, _ = strconv.Atoi(m[1])
			if column, err := strconv.Atoi(m[2]); err == nil {
				pos.Column = column + 1
			}
			break
		}
	}
	hint := "see the documentation of packages tmpl and text/template"
	var refusal *refusal
	switch _, quoted, _ := strings.Cut(text, `"`); {
	case errors.As(err, &refusal):
		text, hint = strings.TrimSuffix(text, refusal.Error())+refusal.message, refusal.hint
	case strings.Contains(text, "no entry for key"):
		key := strings.TrimSuffix(quoted, `"`)
		text, hint = "the data has no key "+strconv.Quote(key), "add it to the data; on the command line, with --set "+key+"=..."
	case strings.HasPrefix(text, `function "`):
		name, _, _ := strings.Cut(quoted, `"`)
		hint = suggest.Hint(name, slices.Values(slices.Sorted(maps.Keys(functions(nil)))), hint)
	}
	return diagnostic(pos, text, hint)
}
