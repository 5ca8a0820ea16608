package tmpl

import (
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// A refusal is a function's error, with its remedy.
type refusal struct{ message, hint string }

func (r *refusal) Error() string { return r.message + "; " + r.hint }

func refuse(hint, format string, args ...any) error {
	return &refusal{fmt.Sprintf(format, args...), hint}
}

// functions are those of the package comment. Their operands are whatever the
// template's data holds, so they take any.
func (r *rendering) functions() template.FuncMap {
	all := template.FuncMap{
		"include": func(...any) (string, error) { return "", refuse(includeForm, "it has no value") },
		"kernel":  func(first any, rest ...any) string { return "define ptx_kernel void " + symbol(first, rest...) },
		"symbol":  symbol,
		"fresh": func(parts ...any) string {
			r.names++
			if len(parts) == 0 {
				parts = []any{"t"}
			}
			return "%" + join(parts) + "$" + strconv.Itoa(r.names)
		},
		"type": typeOf, "vector": vector, "ptr": pointer, "space": space, "sizeof": sizeOf, "alignof": alignOf,
		"lit": literal, "op": operation, "intrinsic": intrinsic,
		"seq": r.sequence, "list": r.list, "dict": r.dictionary, "printf": r.printf,
		"add": arithmetic((*big.Int).Add, false), "sub": arithmetic((*big.Int).Sub, false), "mul": arithmetic((*big.Int).Mul, false),
		"div": arithmetic((*big.Int).Quo, true), "mod": arithmetic((*big.Int).Rem, true),
		"fail": func(parts ...any) (string, error) {
			return "", refuse("the template refuses this data", "%s", fmt.Sprint(parts...))
		},
	}
	maps.Copy(all, r.comparisons())
	if r.isGo {
		maps.Copy(all, goFunctions(r))
	}
	return all
}

func symbol(first any, rest ...any) string { return "@" + join(append([]any{first}, rest...)) }

// join makes one name of parts that PTX can hold.
func join(parts []any) string {
	words := make([]string, len(parts))
	for i, part := range parts {
		if t, ok := part.(dataType); ok {
			part = t.name
		}
		words[i] = fmt.Sprint(part)
	}
	return ll.Symbol(strings.Join(words, "_"))
}

const longestNumber = 400

// integer accepts any Go integer, and text or a float that is one.
func integer(v any) (*big.Int, error) {
	if n, ok := v.(int); ok {
		return big.NewInt(int64(n)), nil
	}
	text := fmt.Sprint(v)
	if x := reflect.ValueOf(v); x.CanFloat() {
		text = strconv.FormatFloat(x.Float(), 'f', -1, 64)
	} else if whole, fraction, _ := strings.Cut(text, "."); strings.Trim(fraction, "0") == "" {
		text = whole // many writers of JSON give 4.0 for 4
	}
	base := 10 // so that 010 is ten
	if strings.Contains(text, "0x") {
		base = 0
	}
	if n, ok := new(big.Int).SetString(text[:min(len(text), longestNumber)], base); ok && len(text) <= longestNumber {
		return n, nil
	}
	return nil, refuse("pass a whole number", "%.40q is not an integer", text)
}

func smallIntegers(values ...any) ([]int, error) {
	all := make([]int, len(values))
	for i, v := range values {
		n, err := integer(v)
		if err != nil {
			return nil, err
		}
		if n.BitLen() > 62 {
			return nil, refuse("use numbers below 2^62", "%v is too large", n)
		}
		all[i] = int(n.Int64())
	}
	return all, nil
}

func arithmetic(op func(z, x, y *big.Int) *big.Int, divides bool) func(x, y any, more ...any) (int, error) {
	return func(x, y any, more ...any) (int, error) {
		operands, err := smallIntegers(append([]any{x, y}, more...)...)
		for ; err == nil && len(operands) > 1; operands = operands[1:] {
			if divides && operands[1] == 0 {
				return 0, refuse("use another divisor", "division by zero")
			}
			var result []int
			if result, err = smallIntegers(op(new(big.Int), big.NewInt(int64(operands[0])), big.NewInt(int64(operands[1])))); err == nil {
				operands[1] = result[0]
			}
		}
		if err != nil {
			return 0, err
		}
		return operands[0], nil
	}
}

// maxSequence is far more than any loop is worth unrolling.
const maxSequence = 1 << 20

func (r *rendering) sequence(bounds ...any) ([]int, error) {
	n, err := smallIntegers(bounds...)
	if err != nil {
		return nil, err
	}
	if len(n) == 1 {
		n = []int{0, n[0]}
	}
	if len(n) == 2 {
		n = append(n, 1)
	}
	if len(n) != 3 || n[2] == 0 {
		return nil, refuse("write seq n, seq from to, or seq from to step with a step that is not 0", "the operands are %v", bounds)
	}
	from, to, step := n[0], n[1], n[2]
	count := max((to-from)/step, 0)
	if count > maxSequence {
		return nil, refuse("write a loop in the kernel instead", "%d numbers are more than the limit of %d", count, maxSequence)
	}
	if err := r.spend(0, 8*count); err != nil {
		return nil, err
	}
	all := make([]int, 0, count+1)
	for i := from; step > 0 && i < to || step < 0 && i > to; i += step {
		all = append(all, i)
	}
	return slices.Clip(all), nil
}

func (r *rendering) list(values ...any) ([]any, error) {
	return values, r.spend(0, 32*(1+len(values)))
}

func (r *rendering) dictionary(pairs ...any) (map[string]any, error) {
	all := map[string]any{}
	for ; len(pairs) > 0; pairs = pairs[2:] {
		key := reflect.ValueOf(pairs[0])
		if key.Kind() != reflect.String || len(pairs) < 2 {
			return nil, refuse(`write dict "key" value "key" value`, "%s is not a key with a value", describe(key))
		}
		all[key.String()] = pairs[1]
		r.steps += key.Len() / bytesPerStep
	}
	return all, r.spend(0, 64*(5+len(all)))
}
