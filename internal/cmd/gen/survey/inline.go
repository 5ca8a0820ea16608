package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// registers returns the type behind $0, $1, ..., and how many of them are results.
func (p *probe) registers() (all []types.Type, results int) {
	if t := p.Sig.RetType; types.IsStruct(t) {
		all = slices.Clone(ll.Parts(t))
	} else if !types.IsVoid(t) {
		all = ll.Registers(t)
	}
	results = len(all)
	for i, t := range p.Sig.Params {
		if !p.Params[i].Constant {
			all = append(all, ll.Registers(t)...)
		}
	}
	return all, results
}

// inline returns the probe's code as inline PTX. There an i1 is a 32-bit integer,
// and a cluster-shared pointer is a generic one. It is not sound if it names a
// variable, or reads an operand after writing a result: they may share a register.
func (p *probe) inline() (text string, sound bool) {
	all, results := p.registers()
	var declarations, before, after []string
	for i := range len(p.code.temporaries) {
		name := temporary(i)
		declarations = append(declarations, ".reg "+p.code.temporaries[name]+" "+name)
	}
	renamed := map[string]string{}
	for i, t := range all {
		outer, inner := fmt.Sprint("$", i), "%o"+strconv.Itoa(i)
		kind, in, out := ".pred", "setp.ne.u32 %s, %s, 0", "selp.u32 %s, 1, 0, %s"
		if types.IsPointer(t) && ll.Space(t) == addrspace.ClusterShared {
			kind, in, out = ".b64", "cvta.to.shared::cluster.u64 %s, %s", "cvta.shared::cluster.u64 %s, %s"
		} else if !ll.IsBool(t) {
			continue
		}
		renamed[outer], declarations = inner, append(declarations, ".reg "+kind+" "+inner)
		if i < results {
			after = append(after, fmt.Sprintf(out, outer, inner))
		} else {
			before = append(before, fmt.Sprintf(in, inner, outer))
		}
	}
	sound, written := !p.takesTexture(), false
	body := make([]string, len(p.code.statements))
	for i, s := range p.code.statements {
		writes := false
		body[i] = numbered.ReplaceAllStringFunc(s, func(name string) string {
			if renamed[name] != "" {
				return renamed[name]
			}
			n, _ := strconv.Atoi(name[1:])
			writes, sound = writes || n < results, sound && (n < results || !written)
			return name
		})
		written = written || writes
	}
	text = strings.Join(slices.Concat(declarations, before, body, after), "; ") + ";"
	if text = strings.NewReplacer("{;", "{", "; };", "; }").Replace(text); len(declarations) > 0 {
		text = "{ " + text + " }"
	}
	return text, sound
}
