package tmpl

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/gonvvm/gonvvm/internal/check/friend"
)

// A hook is a function that the loader puts into pipelines, to see a value where text/template
// would not show it. It takes the operand as it is written and its value, and returns the value.
type hook string

const (
	noHook       hook = ""
	printedHook  hook = "_printed"  // the action writes it
	operandHook  hook = "_operand"  // a function makes text of it
	neededHook   hook = "_needed"   // a function has no use for a null
	testedHook   hook = "_tested"   // it is a condition
	keyHook      hook = "_key"      // index takes it
	rangedHook   hook = "_ranged"   // range takes it
	assignedHook hook = "_assigned" // = gives it to a variable
)

// hookOf returns the hook for the operands of a function.
func hookOf(function string) hook {
	switch function {
	case "and", "or", "not":
		return testedHook
	case "index":
		return keyHook
	case "len", "slice":
		return neededHook
	case "", "call", "list", "dict", "include":
		return noHook
	}
	if isComparison(function) {
		return noHook
	}
	return operandHook
}

func isComparison(function string) bool {
	return slices.Contains([]string{"eq", "ne", "lt", "le", "gt", "ge"}, function)
}

// functionOf returns the name of the function that a command calls, or "".
func functionOf(cmd *parse.CommandNode) string {
	if function, ok := cmd.Args[0].(*parse.IdentifierNode); ok {
		return function.Ident
	}
	return ""
}

// command returns a call of h, with the value unless that is piped.
func (h hook) command(at parse.Pos, written string, value ...parse.Node) *parse.CommandNode {
	return &parse.CommandNode{NodeType: parse.NodeCommand, Pos: at, Args: append([]parse.Node{
		parse.NewIdentifier(string(h)).SetPos(at),
		&parse.StringNode{NodeType: parse.NodeString, Pos: at, Quoted: strconv.Quote(written), Text: written},
	}, value...)}
}

// around returns a pipeline that passes an operand through h.
func (h hook) around(operand parse.Node, written string) *parse.PipeNode {
	at := operand.Position()
	return &parse.PipeNode{NodeType: parse.NodePipe, Pos: at, Cmds: []*parse.CommandNode{h.command(at, written, operand)}}
}

// written spells an operand for a message, before it has hooks.
func written(node parse.Node) string {
	switch n := node.(type) {
	case *parse.PipeNode:
		return written(n.Cmds[len(n.Cmds)-1])
	case *parse.CommandNode:
		if len(n.Args) > 1 {
			return "the result of " + written(n.Args[0])
		}
		return written(n.Args[0])
	case *parse.ChainNode:
		return "." + strings.Join(n.Field, ".")
	case *parse.DotNode:
		return "dot"
	}
	return fmt.Sprintf("%.60s", node)
}

// hookPipe puts hooks into a pipeline, and last at its end. It returns the steps that a run of it takes.
func (l *loader) hookPipe(pipe *parse.PipeNode, last hook) (steps int) {
	if pipe == nil {
		return 0
	}
	var cmds []*parse.CommandNode
	piped := ""
	for i, cmd := range pipe.Cmds {
		name, result := functionOf(cmd), written(cmd)
		h := hookOf(name)
		returnsLast := name == "and" || name == "or" // without testing it
		if i > 0 && h != noHook && !returnsLast {
			cmds = append(cmds, h.command(cmd.Pos, piped))
		}
		for j, arg := range cmd.Args {
			as := written(arg)
			steps += l.hookOperand(arg, h)
			isLiteral := slices.Contains([]parse.NodeType{parse.NodeString, parse.NodeNumber, parse.NodeBool}, arg.Type())
			if j > 0 && h != noHook && !isLiteral && (!returnsLast || i > 0 || j < len(cmd.Args)-1) {
				cmd.Args[j] = h.around(arg, as)
			}
		}
		cmds, piped = append(cmds, cmd), result
	}
	at := cmds[len(cmds)-1].Pos
	if pipe.IsAssign {
		cmds = append(cmds, assignedHook.command(at, piped))
	}
	if last != noHook {
		cmds = append(cmds, last.command(at, piped))
	}
	pipe.Cmds = cmds
	return steps
}

// hookBranch is hookPipe for if, with and range.
func (l *loader) hookBranch(b *parse.BranchNode) (steps int) {
	if b.NodeType == parse.NodeRange {
		return l.hookPipe(b.Pipe, rangedHook)
	}
	if isComparison(functionOf(b.Pipe.Cmds[len(b.Pipe.Cmds)-1])) { // it gives a bool
		return l.hookPipe(b.Pipe, noHook)
	}
	as := written(b.Pipe)
	steps = l.hookPipe(b.Pipe, noHook) + testSteps
	b.Pipe = testedHook.around(b.Pipe, as) // outside it, so that a variable that it declares has the value itself
	return steps
}

// hookOperand is hookPipe for one word of a command whose operands have the hook h. It notes the keys.
func (l *loader) hookOperand(node parse.Node, h hook) (steps int) {
	var keys []string
	switch n := node.(type) {
	case *parse.PipeNode:
		return l.hookPipe(n, noHook)
	case *parse.IdentifierNode:
		if steps = callSteps; isComparison(n.Ident) {
			steps = testSteps
		}
	case *parse.ChainNode:
		keys, steps = n.Field, l.hookOperand(n.Node, noHook)
	case *parse.FieldNode:
		keys = n.Ident
	case *parse.VariableNode:
		keys = n.Ident[1:]
	case *parse.StringNode:
		if steps = len(n.Text) / bytesPerStep; h == keyHook {
			keys = []string{n.Text}
		}
	}
	for _, key := range keys {
		l.sawKey(key)
	}
	return steps + max(len(keys), 1)
}

// hooks are known only while rendering, so no template can name one.
func (r *rendering) hooks() template.FuncMap {
	all := template.FuncMap{}
	for h, f := range map[hook]func(string, reflect.Value) (reflect.Value, error){
		printedHook: r.printed, operandHook: r.operand, neededHook: r.needed,
		testedHook: r.tested, keyHook: r.key, rangedHook: r.ranged, assignedHook: r.assigned,
	} {
		all[string(h)] = f
	}
	return all
}

func (r *rendering) printed(written string, v reflect.Value) (reflect.Value, error) {
	if concrete(v).Kind() == reflect.String { // it is there already, and the output has a limit of its own
		return v, nil
	}
	return r.operand(written, v)
}

func (r *rendering) operand(written string, v reflect.Value) (reflect.Value, error) {
	if _, err := r.needed(written, v); err != nil {
		return v, err
	}
	s := r.measure(v)
	if s.hasNull {
		return v, r.errorHere(written+" holds a null, which cannot be written", "give each of its members a value")
	}
	return v, r.spend(s.values, s.bytes)
}

func (r *rendering) needed(written string, v reflect.Value) (reflect.Value, error) {
	if isNull(v) {
		return v, r.errorHere("this action has no value: "+written+" is null", "check the key, and that the data gives it a value")
	}
	return v, nil
}

// tested gives text that spells zero or false the truth of that value.
func (r *rendering) tested(written string, v reflect.Value) (reflect.Value, error) {
	if !isUntyped(v) {
		return v, nil
	}
	if x, ok := numberOf(v); ok && x != nil && x.Sign() == 0 {
		return reflect.ValueOf(0), nil
	}
	switch word := concrete(v).String(); {
	case strings.EqualFold(word, "false"):
		return reflect.ValueOf(false), nil
	case strings.EqualFold(word, "no"), strings.EqualFold(word, "off"):
		return v, r.errorHere(fmt.Sprintf("%s is the text %q, and any text counts as true", written, word), "set it to false, or compare it with eq")
	}
	return v, nil
}

func (r *rendering) key(_ string, v reflect.Value) (reflect.Value, error) {
	if concrete(v).Kind() != reflect.String {
		return v, nil
	}
	text := concrete(v).String()
	if r.sawKey(text); concrete(v).Type() == reflect.TypeFor[friend.Word]() {
		v = reflect.ValueOf(text)
	}
	return v, r.step(len(text) / bytesPerStep)
}

func (r *rendering) ranged(written string, v reflect.Value) (reflect.Value, error) {
	if isUntyped(v) {
		if n, err := smallIntegers(valueOf(v)); err == nil {
			return reflect.ValueOf(n[0]), nil
		}
	}
	if concrete(v).Kind() == reflect.String {
		return v, r.errorHere("range cannot take "+written+", which is "+describe(concrete(v)), "give it a whole number without quotes, or a list")
	}
	data, _ := valueOf(v).(map[string]any)
	for key := range data {
		r.sawKey(key)
	}
	return v, r.step(len(data))
}

// assigned counts all that was made so far as kept, if a list can hold it from one turn of a loop to the next.
func (r *rendering) assigned(_ string, v reflect.Value) (reflect.Value, error) {
	switch valueOf(v).(type) {
	case []any, map[string]any:
		clear(r.frame().most)
	}
	return v, nil
}
