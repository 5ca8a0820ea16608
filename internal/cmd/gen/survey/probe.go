package main

import (
	"slices"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/intrinsics"
)

// entry is what the survey learns of one name.
type entry struct {
	*intrinsics.Intrinsic
	probes []*probe
	// tried lists, for each constant operand, the values that have a probe.
	tried  [][]int64
	native intrinsics.Backends
	// late is set if one of those wants a newer target or PTX version than ptxas does.
	late bool
}

// probe is one call: an overload, with a value for each constant operand.
type probe struct {
	*typecheck.Overload
	suffixes  string
	constants []int64

	code     *code // what the first compiler to know the call made of it
	portable bool  // code is llc 22's, and can be used as inline PTX
	targets  catalog.Set
}

// usable returns the probes that compile and assemble.
func (e *entry) usable() []*probe {
	return slices.DeleteFunc(slices.Clone(e.probes), func(p *probe) bool { return p.code == nil || p.targets == catalog.Nowhere })
}

// overloads lists the types to try for each overloaded operand. A compiler stops at
// the first call that it cannot translate, so hopeless ones would cost much time.
var overloads = [...]struct{ names, types string }{
	{"wmma.* [hib]mma.*", "p0,p1,p3"},
	{"tensormap.*", "p1,p3"},
	{"ldmatrix.* stmatrix.*", "p0,p3"},
	{"prefetch.tensormap", "p0,p4,p101"},
	{"texsurf.*", "p1"},
	{"atomic.load.*", "p0,p1,p3,p7"},
	{"atomic.*.f.*", "f16,bf16,f32,f64 p0,p1,p3"},
	{"atomic.cas.*", "i16,i32,i64 p0,p1,p3"},
	{"atomic.*", "i32,i64 p0,p1,p3"},
	{"ptr.gen.to.global", "p1 p0"},
	{"ptr.gen.to.shared", "p3 p0"},
	{"ptr.gen.to.constant", "p4 p0"},
	{"ptr.gen.to.local", "p5 p0"},
	{"ptr.gen.to.param", "p101 p0"},
	{"ptr.global.to.gen", "p0 p1"},
	{"ptr.shared.to.gen", "p0 p3"},
	{"ptr.constant.to.gen", "p0 p4"},
	{"ptr.local.to.gen", "p0 p5"},
	{"ptr.param.to.gen", "p0 p101"},
	{"ld[gu].global.i", "i8,i16,i32,i64,v2i32,v4i32,v2i64 p0,p1"},
	{"ld[gu].global.f", "f16,v2f16,f32,f64,v2f32,v4f32,v2f64 p0,p1"},
	{"ld[gu].global.p", "p0,p1 p0,p1"},
	{"fabs* ex2.*", "f32"},
	{"flo.? fsh?.clamp", "i32,i64"},
	{"*", "p0 p0"},
}

// samples are tried for a constant operand to which LLVM gives no range. The
// values between two neighbours that both work are taken to work too.
var samples = []int64{0, 1, 2, 3, 4, 5, 6, 7, 8, 15, 16, 63, 64, 127, 128, 129, 255, 256, 1<<15 - 1, 1<<16 - 1, 1 << 16, 1<<31 - 1}

// unprobed names the entries that get no probes. Reflect needs a string. The others
// take a sampler, which only PTX in the independent texture mode has; in the mode of
// CUDA, ptxas accepts them, refuses them or crashes, by chance.
const unprobed = "reflect tex.[123]d.* tex.cube.* tld4.[rgba].*"

// newEntry makes the probes of in, whose line in the table of signatures is given.
func newEntry(in *intrinsics.Intrinsic, signature string) *entry {
	e := &entry{Intrinsic: in}
	if catalog.Match(unprobed, strings.TrimPrefix(in.Name, "llvm.nvvm.")) {
		return e
	}
	params := strings.Split(signature[strings.IndexByte(signature, '(')+1:strings.IndexByte(signature, ')')], ",")
	for i, op := range in.Params {
		if _, limits, _ := strings.Cut(params[i], "!"); op.Constant {
			if strings.Contains(in.Name, ".setmaxnreg.") {
				limits += "/8" // each other value would cost a failed compile
			}
			e.tried = append(e.tried, valuesToTry(op.Type, limits))
		}
	}
	for _, suffixes := range product(typesToTry(in)) {
		bound := make([]types.Type, len(suffixes))
		for i, suffix := range suffixes {
			bound[i] = typecheck.NamedType(suffix)
		}
		o := typecheck.Instantiate(in, typecheck.WithPointees(in, bound))
		for _, constants := range product(e.tried) {
			e.probes = append(e.probes, &probe{Overload: o, suffixes: strings.Join(suffixes, "."), constants: constants})
		}
	}
	return e
}

func typesToTry(in *intrinsics.Intrinsic) (lists [][]string) {
	i := slices.IndexFunc(overloads[:], func(o struct{ names, types string }) bool {
		return catalog.Match(o.names, strings.TrimPrefix(in.Name, "llvm.nvvm."))
	})
	for _, op := range slices.Concat(in.Results, in.Params) {
		if op.Overloaded() {
			lists = append(lists, strings.Split(strings.Fields(overloads[i].types)[len(lists)], ","))
		}
	}
	return lists
}

func valuesToTry(typeName, limits string) (values []int64) {
	switch {
	case limits != "":
		r := catalog.ParseValues(limits)
		for n := r.First; n <= r.Last; n += r.Step {
			values = append(values, n)
		}
		return values
	case typeName == "i1":
		return samples[:2]
	case typeName == "i16":
		return samples[:slices.Index(samples, 1<<16)]
	}
	return samples
}

// product returns every way to take one member of each list.
func product[T any](lists [][]T) [][]T {
	all := [][]T{nil}
	for _, list := range lists {
		var longer [][]T
		for _, start := range all {
			for _, member := range list {
				longer = append(longer, append(slices.Clone(start), member))
			}
		}
		all = longer
	}
	return all
}
