package typecheck

import (
	"slices"
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/intrinsics"
)

// An Overload is an entry of the catalogue with all its types decided.
type Overload struct {
	*intrinsics.Intrinsic
	// Sig is the type to declare. Its pointers may point to other types than the
	// arguments do, because typed back ends insist on one pointee.
	Sig   *types.FuncType
	bound []types.Type
	form  *catalog.Form // once it is known, if no operand has a say in it
}

// Symbol returns the name to declare.
func (o *Overload) Symbol(sp ll.Speller) string {
	name := o.Name
	for _, t := range o.bound {
		name += "." + sp.Suffix(t)
	}
	return name
}

// A resolution is the outcome of a call with certain types.
type resolution struct {
	result types.Type
	args   []types.Type
	*Overload
}

// maxResolutions bounds the search among those of one entry.
const maxResolutions = 16

// Resolve checks a call of an entry and decides its types. result is nil if the
// arguments are to decide it. Equal calls share the overload, which must not be changed.
func (c *Checker) Resolve(in *intrinsics.Intrinsic, args []value.Value, result types.Type) (*Overload, *ll.Diagnostic) {
	l := c.lookup(in.Name)
	for _, r := range l.resolved {
		if r.serves(args, result) {
			return r.Overload, nil
		}
	}
	o, diag := resolve(in, args, result)
	if diag == nil && len(l.resolved) < maxResolutions {
		r := resolution{result, make([]types.Type, len(args)), o}
		for i, arg := range args {
			r.args[i] = ll.TypeOf(arg)
		}
		l.resolved = append(l.resolved, r)
	}
	return o, diag
}

func (r resolution) serves(args []value.Value, result types.Type) bool {
	if len(args) != len(r.args) || !ll.Equal(r.result, result) {
		return false
	}
	for i, arg := range args {
		if !ll.Equal(r.args[i], ll.TypeOf(arg)) || r.Params[i].Constant && !isLiteral(ll.Bare(arg)) {
			return false
		}
	}
	return true
}

func resolve(in *intrinsics.Intrinsic, args []value.Value, result types.Type) (*Overload, *ll.Diagnostic) {
	wrong := func(format string, a ...any) (*Overload, *ll.Diagnostic) {
		return nil, ll.Errorf(ll.RuleIntrinsic, format, a...).Fix("its signature is %s", in.Signature())
	}
	if len(args) != len(in.Params) {
		return wrong("%s takes %d operands, not %d", in.Name, len(in.Params), len(args))
	}
	// Results and parameters in one list; nil where a result is still open.
	operands := append(in.Results[:len(in.Results):len(in.Results)], in.Params...)
	actual, ok := splitResult(result, len(in.Results))
	if !ok {
		return wrong("%s does not return %s", in.Name, str(result))
	}
	for _, arg := range args {
		actual = append(actual, ll.TypeOf(arg))
	}
	bound := bind(in, operands, actual)
	declared := declare(operands, bound)
	for k := range operands { // the parameters first: a wrong one explains a wrong result
		i := (k + len(in.Results)) % len(operands)
		op, arg := operands[i], i-len(in.Results)
		switch {
		case declared[i] == nil && actual[i] == nil && i == 0 && bound[0] != nil:
			return wrong("operand 1 of %s cannot be %s", in.Name, str(bound[0]))
		case declared[i] == nil && actual[i] == nil:
			return wrong("the operands do not decide the result of %s; add it to the name, as in %[1]s.i32", in.Name)
		case actual[i] == nil:
		case !compatible(declared[i], actual[i]) && arg < 0:
			return wrong("%s does not return %s", in.Name, str(result))
		case !compatible(declared[i], actual[i]):
			return wrong("operand %d of %s cannot be %s", arg+1, in.Name, str(actual[i]))
		case op.Constant && !isLiteral(ll.Bare(args[arg])):
			return nil, ll.Errorf(ll.RuleIntrinsic, "operand %d of %s must be a constant", arg+1, in.Name).
				Fix("write a literal, or branch to one call for each value")
		}
	}
	return Instantiate(in, bound), nil
}

// Instantiate returns the overload with the given type for each overloaded
// operand, or nil if one is not of its class.
func Instantiate(in *intrinsics.Intrinsic, bound []types.Type) *Overload {
	declared, n := declare(slices.Concat(in.Results, in.Params), bound), len(in.Results)
	if slices.Contains(declared, nil) {
		return nil
	}
	return &Overload{Intrinsic: in, Sig: types.NewFunc(JoinResults(declared[:n:n]), declared[n:]...), bound: bound}
}

// declare returns the type of each operand, nil where bound gives none.
func declare(operands []intrinsics.Operand, bound []types.Type) []types.Type {
	declared, slot := make([]types.Type, len(operands)), 0
	for i, op := range operands {
		if op.Overloaded() {
			op.Type += "$" + strconv.Itoa(slot)
			slot++
		}
		declared[i] = operandType(op.Type, bound)
	}
	return declared
}

func isLiteral(v value.Value) bool {
	_, isInt := ll.IntValue(v)
	_, isFloat := ll.FloatBits(v)
	return isInt || isFloat
}

// splitResult returns the n types in a function's result.
func splitResult(t types.Type, n int) ([]types.Type, bool) {
	switch {
	case t == nil:
		return make([]types.Type, n), true
	case n == 0:
		return nil, types.IsVoid(t)
	case n == 1:
		return []types.Type{t}, true
	}
	return append([]types.Type(nil), ll.Parts(t)...), types.IsStruct(t) && ll.Len(t) == n
}

// Results is the inverse of [JoinResults]. The caller must not change the list.
func Results(t types.Type) []types.Type {
	switch {
	case types.IsVoid(t):
		return nil
	case types.IsStruct(t):
		return ll.Parts(t)
	}
	return []types.Type{t}
}

// JoinResults returns the result type of a function with these results.
func JoinResults(results []types.Type) types.Type {
	switch len(results) {
	case 0:
		return types.Void
	case 1:
		return results[0]
	}
	return types.NewStruct(results...)
}

// bind returns the type of each overloaded operand, nil where nothing decides it.
func bind(in *intrinsics.Intrinsic, operands []intrinsics.Operand, actual []types.Type) []types.Type {
	var bound []types.Type
	for i, op := range operands {
		if op.Overloaded() {
			bound = append(bound, actual[i])
		}
	}
	for i, op := range operands {
		if op.Type == "$0" && bound[0] == nil {
			bound[0] = actual[i]
		}
	}
	if pointsToResult(in) && in.Results[0].Overloaded() && bound[0] == nil {
		bound[0] = ll.Pointee(actual[1])
	}
	return WithPointees(in, bound)
}

func pointsToResult(in *intrinsics.Intrinsic) bool {
	return strings.Contains(in.Name, ".ldg.") || strings.Contains(in.Name, ".ldu.") || strings.Contains(in.Name, ".atomic.")
}

// WithPointees gives the pointers among the overloaded types the elements that
// typed back ends expect: the result for loads and atomics, and otherwise mostly bytes.
func WithPointees(in *intrinsics.Intrinsic, bound []types.Type) []types.Type {
	var pointee types.Type = types.I8
	first := 0
	switch {
	case strings.Contains(in.Name, ".texsurf."):
		pointee = types.I64
	case pointsToResult(in) && in.Results[0].Overloaded():
		pointee, first = bound[0], 1
	case pointsToResult(in):
		pointee = NamedType(in.Results[0].Type)
	}
	for i := first; i < len(bound) && pointee != nil; i++ {
		if types.IsPointer(bound[i]) {
			bound[i] = ll.Pointer(pointee, ll.Space(bound[i]))
		}
	}
	return bound
}

// operandType returns the type that a pattern stands for, or nil if it is open
// or was bound outside its class. An overloaded pattern has "$N" appended.
func operandType(pattern string, bound []types.Type) types.Type {
	class, ref, ok := strings.Cut(pattern, "$")
	if !ok {
		return NamedType(pattern)
	}
	t := bound[ref[0]-'0']
	switch {
	case t == nil,
		class == "anyint" && !ll.IsInt(t),
		class == "anyfloat" && !ll.IsFloat(t),
		class == "anyptr" && !types.IsPointer(t),
		class == "anyvector" && !types.IsVector(t):
		return nil
	case ref[1:] == ".elem":
		return ll.Scalar(t)
	case ref[1:] == ".bool":
		return ll.Like(t, types.I1)
	}
	return t
}

func compatible(declared, actual types.Type) bool {
	if types.IsPointer(declared) && types.IsPointer(actual) {
		return ll.Space(declared) == ll.Space(actual)
	}
	return declared != nil && ll.Equal(declared, actual)
}

// NamedType returns the type that an overload suffix such as "v2f16" names, or
// nil. A pointer with no element points to i8.
func NamedType(suffix string) types.Type {
	switch suffix {
	case "":
		return nil
	case "metadata":
		return types.Metadata
	case "f16":
		return types.Half
	case "bf16":
		return ll.BFloat
	case "f32":
		return types.Float
	case "f64":
		return types.Double
	}
	rest := strings.TrimLeft(suffix[1:], "0123456789")
	n, err := strconv.ParseUint(suffix[1:len(suffix)-len(rest)], 10, 10)
	switch elem := NamedType(rest); {
	case err != nil, elem == nil && rest != "":
	case suffix[0] == 'i' && rest == "":
		return ll.Int(int(n))
	case suffix[0] == 'v' && elem != nil:
		return types.NewVector(n, elem)
	case suffix[0] == 'p' && elem != nil:
		return ll.Pointer(elem, addrspace.Space(n))
	case suffix[0] == 'p':
		return ll.Pointer(types.I8, addrspace.Space(n))
	}
	return nil
}
