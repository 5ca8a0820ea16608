package tmpl

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"strconv"
	"strings"
	"text/template"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/check/friend"
)

// concrete returns what an interface holds, and any other value as it is.
func concrete(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Interface {
		return v.Elem()
	}
	return v
}

// valueOf returns nil for a value that is missing, or hidden in a struct.
func valueOf(v reflect.Value) any {
	if !v.IsValid() || !v.CanInterface() {
		return nil
	}
	return v.Interface()
}

// isNull reports whether v would print as <nil> or <no value>.
func isNull(v reflect.Value) bool {
	v = concrete(v)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}

// isUntyped reports whether v is text that stands for the value that it spells.
func isUntyped(v reflect.Value) bool {
	v = concrete(v)
	return v.IsValid() && (v.Type() == reflect.TypeFor[json.Number]() || v.Type() == reflect.TypeFor[friend.Word]())
}

// numberOf returns a number of any type, or nil for NaN. In untyped text an integer is
// exact, and any other number is a float64, like a constant in a template.
func numberOf(v reflect.Value) (x *big.Float, ok bool) {
	var f float64
	switch v = concrete(v); {
	case v.CanInt():
		return new(big.Float).SetInt64(v.Int()), true
	case v.CanUint():
		return new(big.Float).SetUint64(v.Uint()), true
	case v.CanFloat():
		f = v.Float()
	case !isUntyped(v) || v.Len() > longestNumber:
		return nil, false
	default:
		n, err := integer(strings.ToLower(v.String()))
		if err == nil {
			return new(big.Float).SetInt(n), true
		}
		if f, err = strconv.ParseFloat(v.String(), 64); errors.Is(err, strconv.ErrSyntax) {
			return nil, false
		}
	}
	if math.IsNaN(f) {
		return nil, true
	}
	return big.NewFloat(f), true
}

// A relation is how one value stands to another.
type relation uint8

const (
	less relation = 1 << iota
	equal
	greater
	unordered // they differ, but neither comes first
)

// comparisons replace those of text/template, which take no mix of integers and floats, and a json.Number as text.
func (r *rendering) comparisons() template.FuncMap {
	holds := func(wanted relation, needsOrder bool) func(x, y reflect.Value) (bool, error) {
		return func(x, y reflect.Value) (bool, error) {
			x, y = concrete(x), concrete(y)
			if x.Kind() == reflect.String {
				r.steps += x.Len() / bytesPerStep
			}
			found, err := relate(x, y, needsOrder)
			return found&wanted != 0, err
		}
	}
	equals := holds(equal, false)
	return template.FuncMap{
		"lt": holds(less, true), "le": holds(less|equal, true), "gt": holds(greater, true), "ge": holds(greater|equal, true),
		"ne": holds(^equal, false),
		"eq": func(x, y reflect.Value, more ...reflect.Value) (found bool, err error) {
			for found, err = equals(x, y); !found && err == nil && len(more) > 0; more = more[1:] {
				found, err = equals(x, more[0])
			}
			return found, err
		},
	}
}

func relate(x, y reflect.Value, needsOrder bool) (relation, error) {
	if x.CanInt() && y.CanInt() {
		return less << (cmp.Compare(x.Int(), y.Int()) + 1), nil
	}
	a, xIsNumber := numberOf(x)
	b, yIsNumber := numberOf(y)
	switch {
	case xIsNumber && yIsNumber && (a == nil || b == nil):
		return unordered, nil
	case xIsNumber && yIsNumber:
		return less << (a.Cmp(b) + 1), nil
	case needsOrder && xIsNumber != yIsNumber:
	case x.Kind() == reflect.String && y.Kind() == reflect.String:
		return less << (strings.Compare(x.String(), y.String()) + 1), nil
	case !needsOrder:
		if same, ok := identical(x, y); same {
			return equal, nil
		} else if ok {
			return unordered, nil
		}
	}
	return 0, refuse("compare two numbers, or two texts", "%s cannot be compared with %s", describe(x), describe(y))
}

// identical compares values that have no order.
func identical(x, y reflect.Value) (same, ok bool) {
	p, xIsBool := boolOf(x)
	q, yIsBool := boolOf(y)
	switch {
	case xIsBool && yIsBool:
		return p == q, true
	case x.IsValid() && y.IsValid() && x.Kind() != y.Kind():
		return false, false
	case isNil(x) || isNil(y):
		return isNil(x) == isNil(y), true
	}
	ok = x.Comparable() && y.Comparable()
	return ok && x.Equal(y), ok
}

func boolOf(v reflect.Value) (truth, ok bool) {
	if isUntyped(v) {
		truth = strings.EqualFold(v.String(), "true")
		return truth, truth || strings.EqualFold(v.String(), "false")
	}
	return v.Kind() == reflect.Bool && v.Bool(), v.Kind() == reflect.Bool
}

func isNil(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Chan, reflect.Func, reflect.Map, reflect.Pointer, reflect.Slice:
		return v.IsNil()
	}
	return !v.IsValid()
}

func describe(v reflect.Value) string {
	switch _, isNumber := numberOf(v); {
	case !v.IsValid():
		return "null"
	case isNumber:
		return fmt.Sprint("the number ", v)
	case v.Kind() == reflect.String:
		return fmt.Sprintf("the text %.40q", v.String())
	}
	return "a " + v.Type().String()
}

// formatted is untyped text as an operand of printf: a number, if the verb is for one.
type formatted struct{ reflect.Value }

func (u formatted) Format(f fmt.State, verb rune) {
	var v any = u.String()
	switch x, _ := numberOf(u.Value); {
	case x == nil:
	case strings.ContainsRune("eEfFgG", verb):
		v, _ = x.Float64()
	case strings.ContainsRune("bdoxX", verb) && x.IsInt():
		v, _ = x.Int(nil)
	}
	fmt.Fprintf(f, fmt.FormatString(f, verb), v)
}
