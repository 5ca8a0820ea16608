package sim

import (
	"encoding/binary"
	"strconv"

	"github.com/gonvvm/gonvvm/addrspace"
)

// moveMatrices compiles ldmatrix and stmatrix. Each line counts as an access of the lane that points to it.
func (c *compiler) moveMatrices(call *call) []reg {
	if call.parts[3] != "m8n8" {
		return c.asPTX(call)
	}
	const side, lineBytes = 8, 16
	count, _ := strconv.Atoi(call.parts[4][1:])
	stores, transposed := call.parts[0] == "stmatrix", call.parts[5] == "trans"
	a, results := c.newAccess(plainRead, addrspace.Shared, lineBytes, lineBytes), count
	if stores {
		a.class, results = plainWrite, 0
	}
	return c.collective(busy, "", results, c.constant(uint64(allLanes)), call.flatArgs(), func(g *group) {
		if clear(g.out); a.counts != nil {
			g.count(a, &g.in[0], mask(ones(side*count)))
		}
		for line := range side * count {
			access := g.read
			if stores {
				access = g.write
			}
			data := access(a, line, g.in[0][line])
			for i := range side {
				row, column := line%side, i
				if transposed {
					row, column = column, row
				}
				if lane, shift := row*4+column/2, column%2*16; stores {
					binary.LittleEndian.PutUint16(data[2*i:], uint16(g.in[1+line/side][lane]>>shift))
				} else {
					g.out[line/side][lane] |= uint64(binary.LittleEndian.Uint16(data[2*i:])) << shift
				}
			}
		}
	})
}

func (in *ptxOp) moveMatricesOp() []reg {
	in.require(in.Flag("sync") && in.Flag("aligned") && in.Flag("m8n8") && in.typ().Bits == 16)
	trans := in.Take("trans")
	if in.Op.Op == "movmatrix" {
		return in.collective(busy, "", 1, in.constant(uint64(allLanes)), in.operands(1, b32), func(g *group) {
			for lane := range warpSize {
				from, shift := lane%4*8+lane/8, lane/4%2*16
				g.out[0][lane] = g.in[0][from]>>shift&0xffff | g.in[0][from+4]>>shift&0xffff<<16
			}
		})
	}
	count := in.Take("x1", "x2", "x4")
	in.require(count != "")
	operands := []reg{in.address(0, in.takeSpace())}
	if in.Op.Op == "stmatrix" {
		operands = append(operands, in.vector(1, int(count[1]-'0'), b32)...)
	}
	return in.moveMatrices(in.as(in.Op.Op+".sync.aligned.m8n8."+count+"."+trans, nil, operands...))
}
