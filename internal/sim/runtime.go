package sim

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/cformat"
	"github.com/gonvvm/gonvvm/internal/ptxasm"
	"github.com/gonvvm/gonvvm/internal/typecheck"
)

// runtime compiles a call of a function that the driver supplies.
func (c *compiler) runtime(call *call) []reg {
	in, results := call.flatArgs(), len(c.widths(call.result))
	text := c.newAccess(plainRead, addrspace.Generic, 1, 1)
	var do func(w *warp, lane int, out, in []uint64)
	switch fmt.Sprint(call.full, "/", len(in), "/", results) {
	case "vprintf/2/1":
		do = func(w *warp, lane int, out, in []uint64) { out[0] = w.printf(text, lane, in[0], in[1]) }
	case "__assertfail/5/0":
		do = func(w *warp, lane int, _, in []uint64) {
			panic(w.fault(lane, ruleTrap, "", "fails the assertion %q of %s:%d", w.text(text, lane, in[0]), w.text(text, lane, in[1]), int32(in[2])))
		}
	case "malloc/1/1":
		do, c.fn.hostCalls = malloc, true
	case "free/1/0":
		do, c.fn.hostCalls = free, true
	default:
		return c.refuse(call)
	}
	return c.inTurn(results, in, do)
}

// inTurn adds a step that calls do for each lane, once the cluster has its turn.
func (c *compiler) inTurn(results int, in []reg, do func(w *warp, lane int, out, in []uint64)) []reg {
	return c.act(busy, results, in, func(w *warp, s *step) {
		if !w.needsTurn() {
			w.eachLane(s, func(lane int, out, in []uint64) { do(w, lane, out, in) })
		}
	})
}

// text returns the bytes from an address up to a zero.
func (w *warp) text(a *access, lane int, address uint64) string {
	var text []byte
	for {
		b := w.read(a, lane, address+uint64(len(text)))[0]
		if b == 0 {
			return string(text)
		}
		text = append(text, b)
	}
}

// maxOutput is how much of a launch's printing is kept. The driver's buffer is limited too.
const maxOutput = 64 << 20

func (w *warp) printf(a *access, lane int, formatAt, buffer uint64) uint64 {
	format := w.text(a, lane, formatAt)
	verbs, err := cformat.Arguments(format)
	if err != nil {
		panic(w.fault(lane, ruleUndefined, "correct the format", "cannot print: %v", err))
	}
	values := make([]uint64, len(verbs))
	for i, v := range verbs {
		values[i] = (&object{data: w.read(a.sized(uint64(v.Size)), lane, buffer+uint64(v.Offset))}).load(0, v.Size)
	}
	if l := w.launch; len(l.output) < maxOutput {
		l.output = cformat.Append(l.output, format, verbs, values, func(address uint64) string { return w.text(a, lane, address) })
	}
	return uint64(len(verbs))
}

func (l *launch) flush() {
	if len(l.output) >= maxOutput {
		l.output = fmt.Appendf(l.output, "\n[the simulator keeps %d MiB of a launch's output, and dropped the rest]\n", maxOutput>>20)
	}
	if len(l.output) > 0 {
		_, _ = l.Stdout.Write(l.output) // like the driver, which has nobody to tell
	}
}

func malloc(w *warp, _ int, out, in []uint64) {
	if out[0] = 0; in[0] <= uint64(w.launch.Memory) {
		out[0], _ = w.launch.allocate(&object{name: "memory from malloc", space: addrspace.Global, size: int(in[0]), heap: true}) // null if there is no room
	}
}

func free(w *warp, lane int, _, in []uint64) {
	switch o, start := w.window(in[0]); {
	case in[0] == 0:
	case o == nil || !o.heap || o.freed || start != in[0]:
		panic(w.fault(lane, ruleFreed, "free what malloc returned, once", "frees memory that it cannot"))
	default:
		w.launch.free(in[0])
	}
}

// inlinePTX compiles the two kinds whose meaning is certain: none at all, and the read of a special register.
func (c *compiler) inlinePTX(call *call, asm *llir.InlineAsm) []reg {
	constraints, _ := typecheck.ParseConstraints(asm.Constraint)
	words := ptxasm.Words(asm.Asm)
	if name := ptxasm.Register(asm.Asm); name != "" && len(call.args) == 0 && len(c.widths(call.result)) == 1 {
		return c.specialRegister(call, strings.NewReplacer("lanemask_", "lanemask.", "cluster_", "cluster.", "_lo", ".lo").Replace(name))
	}
	var result []reg
	for i := range constraints.Outputs {
		if tied := slices.Index(constraints.Inputs, strconv.Itoa(i)); tied >= 0 {
			result = append(result, call.args[tied]...)
		}
	}
	if len(words) == 0 && len(result) == len(c.widths(call.result)) {
		return result
	}
	const shown = 60
	what := strings.Join(strings.Fields(asm.Asm), " ")
	if i := slices.IndexFunc(words, ptxasm.IsWarpWide); i >= 0 {
		what = words[i]
	} else if len(what) > shown {
		what = what[:shown] + "..."
	}
	c.unsupported("use an intrinsic, or give sim.Options.Funcs a Go function under the exact text", "the simulator cannot run the inline PTX %q", what)
	return c.zeros(call.result)
}
