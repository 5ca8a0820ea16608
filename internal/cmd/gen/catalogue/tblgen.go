package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pkg/errors"
)

// generic lists the target-independent intrinsics that lowering makes portable.
const generic = `abs acos asin assume atan atan2 bitreverse bswap canonicalize ceil copysign cos cosh ctlz ctpop cttz
	debugtrap donothing exp exp10 exp2 expect fabs floor fma fmuladd fptosi_sat fptoui_sat frexp fshl fshr is_constant is_fpclass
	ldexp llrint llround log log10 log2 lrint lround maximum maximumnum maxnum memcpy memcpy_inline memmove memset
	memset_inline minimum minimumnum minnum modf nearbyint pow powi ptrmask rint round roundeven sadd_sat sadd_with_overflow
	scmp sideeffect sin sincos sinh smax smin smul_with_overflow sqrt ssub_sat ssub_with_overflow
	tan tanh trap trunc uadd_sat uadd_with_overflow ucmp umax umin umul_with_overflow usub_sat usub_with_overflow
	vector_reduce_add vector_reduce_and vector_reduce_fadd vector_reduce_fmax vector_reduce_fmin vector_reduce_fmul
	vector_reduce_mul vector_reduce_or vector_reduce_smax vector_reduce_smin vector_reduce_umax vector_reduce_umin
	vector_reduce_xor`

type ref struct{ Def string }

// record holds the fields that we read of an intrinsic, a type or a property.
type record struct {
	Classes              []string `json:"!superclasses"`
	LLVMName             string
	RetTypes, ParamTypes []ref
	IntrProperties       []ref
	VT                   ref
	Sig                  []int
	Number, ArgNo        int
	Lower, Upper         int64
}

func (r record) is(class string) bool { return slices.Contains(r.Classes, class) }

type records map[string]json.RawMessage

func (rs records) get(name string) (record, error) {
	var r record
	return r, errors.Wrap(json.Unmarshal(rs[name], &r), name)
}

// headers returns the Intrinsics.td that is installed with tblgen.
func headers(tblgen string) string {
	if path, err := exec.LookPath(tblgen); err == nil {
		tblgen, _ = filepath.EvalSymlinks(path)
	}
	return filepath.Join(tblgen, "../../include/llvm/IR/Intrinsics.td")
}

func llvmRows(tblgen string) ([]string, error) {
	source := headers(tblgen)
	dump, err := exec.Command(tblgen, "--dump-json", "-I", filepath.Join(source, "../../.."), source).Output()
	if err != nil {
		return nil, errors.Wrapf(err, "%s %s", tblgen, source)
	}
	var rs records
	if err := json.Unmarshal(dump, &rs); err != nil {
		return nil, errors.WithStack(err)
	}
	var rows []string
	wanted := strings.Fields(generic)
	for def := range rs {
		short, ok := strings.CutPrefix(def, "int_")
		if !ok || !strings.HasPrefix(short, "nvvm_") && !slices.Contains(wanted, short) {
			continue
		}
		line, err := rs.intrinsic(def, "llvm."+strings.ReplaceAll(short, "_", "."))
		if err != nil {
			return nil, err
		}
		rows = append(rows, line)
	}
	return rows, nil
}

func (rs records) intrinsic(def, name string) (string, error) {
	r, err := rs.get(def)
	if err != nil {
		return "", err
	}
	if r.LLVMName != "" {
		name = r.LLVMName
	}
	// Properties number the operands from 1; 0 is the result.
	types := make([]string, 0, len(r.RetTypes)+len(r.ParamTypes))
	for _, t := range slices.Concat(r.RetTypes, r.ParamTypes) {
		rec, err := rs.get(t.Def)
		if err != nil {
			return "", err
		}
		types = append(types, typeName(t.Def, rec))
	}
	results, params := types[:len(r.RetTypes)], types[len(r.RetTypes):]
	has, ranges := map[string]bool{}, map[int]string{}
	for _, p := range r.IntrProperties {
		has[p.Def] = true
		prop, err := rs.get(p.Def)
		if err != nil {
			return "", err
		}
		if prop.is("ImmArg") {
			params[prop.ArgNo-1] += "!"
		} else if prop.is("Range") {
			ranges[prop.ArgNo-1] = fmt.Sprintf("%d..%d", prop.Lower, prop.Upper-1)
		}
	}
	for i, param := range params {
		if strings.HasSuffix(param, "!") {
			params[i] += ranges[i]
		}
	}
	if name == "llvm.is.constant" { // it involves no other thread, and is marked only so that it is not copied
		delete(has, "IntrConvergent")
	}
	return row(name, results, params, effects(has)), nil
}

func effects(has map[string]bool) string {
	s := "rw"
	switch {
	case has["IntrHasSideEffects"]:
	case has["IntrNoMem"]:
		s = ""
	case has["IntrReadMem"]:
		s = "r"
	case has["IntrWriteMem"]:
		s = "w"
	}
	if has["IntrConvergent"] {
		s += "c"
	}
	if has["IntrNoReturn"] {
		s += "n"
	}
	return s
}

func typeName(def string, r record) string {
	switch {
	case r.is("LLVMScalarOrSameVectorWidth"):
		return fmt.Sprintf("$%d.bool", r.Number)
	case r.is("LLVMVectorElementType"):
		return fmt.Sprintf("$%d.elem", r.Number)
	case r.is("LLVMMatchType"):
		return fmt.Sprintf("$%d", r.Number)
	case r.is("LLVMQualPointerType") && len(r.Sig) > 1:
		return fmt.Sprintf("p%d", r.Sig[1])
	case r.is("LLVMQualPointerType"):
		return "p0"
	case r.is("LLVMAnyType"), r.VT.Def == "MetadataVT":
		return strings.TrimSuffix(strings.TrimPrefix(def, "llvm_"), "_ty")
	}
	return r.VT.Def
}
