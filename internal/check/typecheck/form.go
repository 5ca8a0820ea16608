package typecheck

import (
	"fmt"
	"slices"
	"strings"

	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Form returns the form that a call selects, with the constants in its text, or
// says which type or constant has none. An entry that needs no forms gets one
// without text, for every target.
func (c *Checker) Form(o *Overload, args []value.Value) (catalog.Form, *ll.Diagnostic) {
	if o.form != nil {
		return *o.form, nil
	}
	free := catalog.Form{Targets: catalog.Everywhere}
	if _, diag := c.Lookup(o.Name); diag != nil {
		return free, diag
	}
	all := c.lookup(o.Name).forms
	switch {
	case o.Backends == 0:
		return free, ll.Errorf(ll.RuleUnsupported, "%s cannot be used: no back end turns it into PTX that ptxas accepts", o.Name).
			Fix("`gonvvm intrinsics` finds related entries that can")
	case len(all) == 0:
		return free, nil
	}
	overload := strings.TrimPrefix(strings.TrimPrefix(o.Symbol(ll.Speller{Opaque: true}), o.Name), ".")
	forms := where(all, func(f catalog.Form) bool { return f.Overload == overload })
	if len(forms) == 0 {
		return free, ll.Errorf(ll.RuleIntrinsic, "%s has no overload .%s", o.Name, overload).
			Fix("use %s", choices(all, func(f catalog.Form) string { return "." + f.Overload }))
	}
	var constants []int64
	for i, op := range o.Params {
		if !op.Constant {
			continue
		}
		n, _ := ll.IntValue(ll.Bare(args[i]))
		if bits := ll.Bits(o.Sig.Params[i]); bits < 32 { // flags and masks have no sign
			n &= 1<<bits - 1
		}
		k := len(constants)
		fitting := where(forms, func(f catalog.Form) bool { return f.Constants[k].Has(n) })
		if len(fitting) == 0 {
			return free, ll.Errorf(ll.RuleIntrinsic, "operand %d of %s cannot be %d", i+1, o.Name, n).
				Fix("use %s", choices(forms, func(f catalog.Form) string { return describe(f.Constants[k]) }))
		}
		forms, constants = fitting, append(constants, n)
	}
	form := forms[0]
	if form.Text = form.PTX(constants); constants == nil {
		o.form = new(form)
	}
	return form, nil
}

func where(forms []catalog.Form, keep func(catalog.Form) bool) []catalog.Form {
	return slices.DeleteFunc(slices.Clone(forms), func(f catalog.Form) bool { return !keep(f) })
}

// choices lists the distinct descriptions of forms, as in "0, 1 or 2".
func choices(forms []catalog.Form, description func(catalog.Form) string) string {
	var list []string
	for _, f := range forms {
		if text := description(f); !slices.Contains(list, text) {
			list = append(list, text)
		}
	}
	if last := len(list) - 1; last > 0 {
		return strings.Join(list[:last], ", ") + " or " + list[last]
	}
	return list[0]
}

func describe(v catalog.Values) string {
	switch {
	case v.First == v.Last:
		return fmt.Sprint(v.First)
	case v.Step == 1:
		return fmt.Sprintf("%d to %d", v.First, v.Last)
	}
	return fmt.Sprintf("%d to %d in steps of %d", v.First, v.Last, v.Step)
}
