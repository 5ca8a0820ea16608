package typecheck

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/base/suggest"
	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/intrinsics"
)

const catalogueHint = "gonvvm knows LLVM 22's llvm.nvvm.* intrinsics, libdevice and the common generic ones; `gonvvm intrinsics` searches them"

// maxSearches bounds the time spent on suggestions, each of which reads the whole catalogue.
const maxSearches = 10

// An entry is what the tables say of one name. It is only read.
type entry struct {
	*intrinsics.Intrinsic
	forms []catalog.Form
	note  catalog.Note
}

// catalogue maps the names that have been found, in any module, to their *entry.
var catalogue sync.Map

func findEntry(name string) *entry {
	known, ok := catalogue.Load(name)
	if !ok {
		name = strings.Clone(name) // it may be part of a large text
		in, found := intrinsics.Lookup(name)
		if !found {
			return nil
		}
		known, _ = catalogue.LoadOrStore(name, &entry{in, catalog.Forms(in.Name), catalog.NoteOn(in.Name)})
	}
	return known.(*entry)
}

// lookup is what one Checker knows of a name.
type lookup struct {
	*entry
	hint     string // if there is no entry
	resolved []resolution
}

func (c *Checker) lookup(name string) *lookup {
	l, isNew := c.intrinsics.At(name)
	if !isNew {
		return l
	}
	if l.entry, l.hint = findEntry(name), catalogueHint; l.entry == nil && c.searches < maxSearches {
		if near := NearestIntrinsics(name, 1); len(near) > 0 {
			l.hint = "did you mean " + near[0] + "?"
		}
		c.searches++
	}
	if name == "min" || name == "max" { // the nearest name is that of libdevice's for int32
		l.hint = fmt.Sprintf("use s%[1]s or u%[1]s for integers, and %[1]snum for floats", name)
	}
	return l
}

// Lookup finds an entry of the catalogue, or says which name was meant. The
// entry is shared: the caller must not change it.
func (c *Checker) Lookup(name string) (*intrinsics.Intrinsic, *ll.Diagnostic) {
	l := c.lookup(name)
	if l.entry == nil {
		return nil, ll.Errorf(ll.RuleIntrinsic, "unknown intrinsic %q", name).Fix("%s", l.hint)
	}
	return l.Intrinsic, nil
}

// Note is [catalog.NoteOn] for an entry of the catalogue.
func (c *Checker) Note(in *intrinsics.Intrinsic) catalog.Note { return c.lookup(in.Name).note }

// cudaNames turns the names of CUDA C's built-in variables into those of PTX.
var cudaNames = []string{"threadidx", "tid", "threadid", "tid", "blockidx", "ctaid", "blockid", "ctaid", "blockdim", "ntid", "griddim", "nctaid"}

// NearestIntrinsics returns up to n names that name may be a slip for, best first.
// They have their prefixes only if name has.
func NearestIntrinsics(name string, n int) (near []string) {
	var names []string
	for in := range intrinsics.All() {
		candidate := in.Name
		for _, prefix := range []string{"llvm.", "nvvm.", "read.ptx."} {
			if !ll.IsIntrinsicName(name) {
				candidate = strings.TrimPrefix(candidate, prefix)
			}
		}
		names = append(names, candidate)
	}
	name = strings.NewReplacer(cudaNames...).Replace(strings.ToLower(name))
	for len(near) < n {
		i := slices.IndexFunc(names, func(c string) bool { return c == "sreg."+name || c == "__nv_"+name })
		if i < 0 {
			i = slices.Index(names, suggest.Nearest(name, slices.Values(names)))
		}
		if i < 0 {
			break
		}
		near, names = append(near, names[i]), slices.Delete(names, i, i+1)
	}
	return near
}

// Entry returns the entry of the catalogue that call names, or nil.
func Entry(call *llir.InstCall) *intrinsics.Intrinsic {
	if f, ok := call.Callee.(*llir.Func); ok && IsBuiltin(f) {
		if e := findEntry(f.GlobalName); e != nil {
			return e.Intrinsic
		}
	}
	return nil
}
