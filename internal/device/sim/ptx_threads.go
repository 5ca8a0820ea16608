package sim

import (
	"cmp"
	"strings"

	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/ptx"
)

func (in *ptxOp) fenceOp() []reg {
	if in.Flag("proxy") {
		if in.Flag("async") {
			in.fenceProxy()
		}
		in.Modifiers = nil // the simulator has no other proxies
		return nil
	}
	in.TakeFunc(func(name string) bool {
		return name == "mbarrier_init" || name == "gl" || strings.HasPrefix(name, "sync_restrict")
	})
	in.fence(cmp.Or(in.takeOrdering(), enum.AtomicOrderingAcquireRelease), scopeOf(in.takeScope()))
	return nil
}

func (in *ptxOp) mbarrierOp() []reg {
	name := in.Take("init", "inval", "expect_tx", "complete_tx", "arrive", "arrive_drop", "test_wait", "try_wait")
	operands := map[string]int{"inval": 1, "arrive": 1, "arrive_drop": 1}[name]
	for _, option := range []string{"expect_tx", "noComplete", "parity", "relaxed"} {
		if in.Flag(option) {
			name += "." + option
		}
	}
	if operands == 0 || strings.Contains(name, "_tx") {
		operands = 2
	}
	in.require(name != "" && name[0] != '.' && len(in.Operands) >= operands)
	in.takeOrdering()
	in.takeScope()
	barrier, results := in.pointer(0, in.takeSpace()), in.Results
	if strings.Contains(name, "wait") {
		results = []int{1}
	} else if len(results) > 0 {
		results = []int{64}
	}
	in.require(len(results) == 0 || strings.Contains(name, "wait") || strings.Contains(name, "arrive"))
	call := in.as("mbarrier."+strings.ReplaceAll(name, "_", "."), results, append(in.value(barrier), in.all(1, b64)...)...)
	call.operands = []value.Value{barrier}
	return in.mbarrier(call)
}

func (in *ptxOp) barrierOp() []reg {
	aligned := in.Flag("aligned") || in.Op.Op == "bar"
	switch in.Take("warp", "cluster", "cta") {
	case "warp":
		in.require(in.Flag("sync"))
		return in.syncWarp(in.as("bar.warp.sync", nil, in.operands(1, b32)...))
	case "cluster":
		name := in.Take("arrive", "wait")
		in.require(name != "")
		return in.clusterBarrier(in.as("barrier.cluster."+name+"."+in.Take("relaxed", "release", "acquire"), nil))
	}
	name, operands, results := in.Take("sync", "arrive", "red"), in.all(0, b32), []int(nil)
	if name == "red" {
		name, results = name+"."+in.Take("popc", "and", "or"), []int{32}
	}
	plain := 1 + len(results)
	if in.require(name != "" && (len(operands) == plain || len(operands) == plain+1)); len(operands) > plain {
		name += ".count"
	}
	if aligned {
		name += ".aligned"
	}
	return in.barrier(in.as("barrier.cta."+name, results, operands...))
}

// warpOp compiles an operation among lanes. In PTX its mask comes last.
func (in *ptxOp) warpOp() []reg {
	sync := ""
	if in.Flag("sync") {
		sync = ".sync"
	}
	// take returns the mask, if there is one, and then the n other operands.
	take := func(n int, t ptx.Type) []reg {
		var list []reg
		if in.require(len(in.Operands) == n+int(truth(sync != ""))); sync != "" {
			list = append(list, in.operand(n, b32))
		}
		for i := range n {
			list = append(list, in.operand(i, t))
		}
		return list
	}
	mode := func(names ...string) string {
		name := in.Take(names...)
		in.require(name != "")
		return name
	}
	switch in.Op.Op {
	case "activemask":
		return in.activeMask(nil)
	case "shfl":
		return in.shuffle(in.as("shfl"+sync+"."+mode("idx", "up", "down", "bfly")+".i32p", []int{32, 1}, take(3, b32)...))
	case "vote":
		return in.vote(in.as("vote."+mode("all", "any", "uni", "ballot")+sync, nil, take(1, predicate)...))
	}
	switch in.require(sync != ""); in.Op.Op {
	case "elect":
		return in.elect(in.as("elect.sync", nil, take(0, b32)...))
	case "match":
		name := mode("any", "all")
		return in.match(in.as("match."+name+".sync", []int{32, 1}[:1+truth(name == "all")], take(1, in.typ())...))
	}
	in.require(!in.typ().IsFloat())
	operands := take(1, b32)
	return in.redux(in.as("redux.sync."+integerAtomic(mode("add", "min", "max", "and", "or", "xor"), in.typ().Signed()), []int{32}, operands[1], operands[0]))
}
