package sim

import (
	"slices"
	"strings"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// members returns the mask of a warp operation and its other operands. The forms from before
// sm_70 have none, and take the lanes that happen to run together.
func (c *compiler) members(call *call) (members reg, rest []reg) {
	args := call.flatArgs()
	if slices.Contains(call.parts, "sync") {
		return args[0], args[1:]
	}
	return c.activeMask(call)[0], args
}

func (c *compiler) activeMask(*call) []reg {
	return c.act(busy, 1, nil, func(w *warp, s *step) { w.lanes.fill(&w.regs[s.out[0]], uint64(w.lanes)) })
}

func (c *compiler) syncWarp(call *call) []reg {
	return c.collective(busy, "sync", 0, call.args[0][0], nil, func(g *group) { g.orderLanes(g.present) })
}

func (c *compiler) shuffle(call *call) []reg {
	members, in := c.members(call)
	mode := call.parts[len(call.parts)-2]
	if call.name == "shfl.sync.i32" { // NVIDIA's form
		mode, in = []string{"idx", "up", "down", "bfly"}[c.known[in[0]]], in[1:]
	}
	handsOn := c.isPTX // as cooperative groups take for granted
	results := c.collective(shuffling, "shfl."+mode, 2, members, in, func(g *group) {
		var strays mask
		for lane := range g.present.lanes() {
			from, inRange := sourceLane(mode[0], lane, int(g.in[1][lane]&31), g.in[2][lane])
			g.out[0][lane], g.out[1][lane] = g.in[0][from], truth(inRange)
			if !g.present.has(from) {
				g.out[0][lane], strays = 0, strays|1<<lane
			} else if g.undefinedIn.lanes.has(from) {
				g.undefinedOut.add(undefined{lanes: allLanes, origin: g.undefinedIn.origin}, 1<<lane)
			}
		}
		if handsOn && g.learned {
			g.shareKnowledge(g.present)
		}
		if strays != 0 && !g.launch.Unchecked {
			g.undefinedOut.add(undefined{lanes: strays, origin: &origin{step: g.at, lanes: strays}}, strays)
		}
	})
	return results[:len(c.widths(call.result))]
}

// sourceLane returns the lane that a shuffle reads, by the first letter of its mode.
func sourceLane(mode byte, lane, operand int, control uint64) (from int, inRange bool) {
	segment := int(control >> 8 & 31)
	edge := lane&segment | int(control&31)&^segment
	switch mode {
	case 'u':
		from = lane - operand
	case 'd':
		from = lane + operand
	case 'b':
		from = lane ^ operand
	default:
		from = lane&segment | operand&^segment
	}
	if mode == 'u' && from < edge || mode != 'u' && from > edge {
		return lane, false
	}
	return from, true
}

func (c *compiler) vote(call *call) []reg {
	members, in := c.members(call)
	mode := call.parts[1]
	if mode == "sync" { // NVIDIA's form
		mode, in = []string{"all", "any", "uni", "ballot"}[c.known[in[0]]], in[1:]
	}
	result := c.collective(busy, "vote."+mode, 1, members, in, func(g *group) {
		ballot := g.present.where(&g.in[0], 1)
		result := uint64(ballot)
		if mode != "ballot" {
			result = truth(ballot == g.present && mode != "any" || ballot != 0 && mode == "any" || ballot == 0 && mode == "uni")
		}
		allLanes.fill(&g.out[0], result)
	})
	switch {
	case call.parts[1] != "sync":
		return result
	case mode == "ballot":
		return []reg{result[0], c.constant(0)}
	}
	return []reg{c.constant(0), result[0]}
}

func (c *compiler) match(call *call) []reg {
	members, in := c.members(call)
	return c.collective(busy, call.name, len(c.widths(call.result)), members, in, func(g *group) {
		for lane := range g.present.lanes() {
			peers := g.present.where(&g.in[0], g.in[0][lane])
			if g.out[0][lane] = uint64(peers); len(g.out) > 1 { // match.all
				g.out[1][lane] = truth(peers == g.present)
				g.out[0][lane] *= g.out[1][lane]
			}
		}
	})
}

func (c *compiler) redux(call *call) []reg {
	name := call.parts[2]
	if strings.HasPrefix(name, "f") {
		return c.asPTX(call)
	}
	combine := integerUpdate(name, ll.Bits(call.result))
	return c.collective(busy, call.name, 1, call.args[1][0], call.args[0], func(g *group) {
		total := g.in[0][g.present.first()]
		for lane := range (g.present & (g.present - 1)).lanes() {
			total = combine(total, g.in[0][lane])
		}
		allLanes.fill(&g.out[0], total)
	})
}

func (c *compiler) elect(call *call) []reg {
	return c.collective(busy, call.name, 2, call.args[0][0], nil, func(g *group) {
		allLanes.fill(&g.out[0], uint64(g.present.first()))
		g.out[1] = row{}
		g.out[1][g.present.first()] = 1
	})
}
