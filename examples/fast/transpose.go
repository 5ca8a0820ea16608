package fast

import (
	"cmp"
	"fmt"
	"math"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// Transpose turns square tiles in shared memory, so that both the reads and the writes
// of a warp run along a row.
type Transpose struct {
	Tile    int // 32 or 64
	Threads int // in a block; a power of two from Tile on
}

// DefaultTranspose is the fastest on Hopper.
var DefaultTranspose = Transpose{Tile: 64, Threads: 512}

type transposeArgs struct {
	Rows, Columns i32
	X             kernel.In[f32]     `gonvvm:"noalias"`
	Y             kernel.Global[f32] `gonvvm:"noalias"`
}

// Define adds the kernel to m.
func (t Transpose) Define(m *ir.Module) {
	define(m, t, cmp.Or(need(t.Tile == 32 || t.Tile == 64, "a tile of 32 or 64"),
		need(within(t.Threads, t.Tile, 1024) && t.Threads&(t.Threads-1) == 0, "a power of two of threads, from the tile to 1,024")), t.body)
}

func (t Transpose) body(k *kernel.Builder, p transposeArgs) {
	step, pitch := t.Threads/t.Tile, t.Tile+1 // the odd pitch spreads a column over all banks
	k.SetBounds(kernel.Bounds{Block: kernel.Dim{X: t.Tile, Y: step}})
	c, shared := constants[i32](k), kernel.NewShared[f32](k, "tile", t.Tile*pitch)
	// Blocks that run together write along a row, which matters more than reading along one.
	down := p.Rows.Sub(c(1)).Div(c(t.Tile)).Add(c(1))
	top, left := k.BlockX().Rem(down).Mul(c(t.Tile)), k.BlockX().Div(down).Mul(c(t.Tile))
	height, width := p.Rows.Sub(top), p.Columns.Sub(left)
	x, y := k.ThreadX(), k.ThreadY()

	from := p.X.At(top.Add(y).I64().Mul(p.Columns.I64())).At(left).At(x)
	var values []f32
	for j := 0; j < t.Tile; j += step {
		inside := x.Lt(width).And(y.Add(c(j)).Lt(height))
		values = append(values, loadOr(k, inside, from, c(j).I64().Mul(p.Columns.I64()), k.F32(0)))
	}
	for j, v := range values {
		shared.Store(y.Add(c(j*step)).Mul(c(pitch)).Add(x), v)
	}
	k.Barrier()
	to := p.Y.At(left.Add(y).I64().Mul(p.Rows.I64())).At(top).At(x)
	for j := 0; j < t.Tile; j += step {
		v := shared.Load(x.Mul(c(pitch)).Add(y).Add(c(j)))
		k.If(x.Lt(height).And(y.Add(c(j)).Lt(width)), func() { to.Store(c(j).I64().Mul(p.Rows.I64()), v) })
	}
}

// Launch queues the kernel, which sets y to the transpose of x, a matrix of so many
// rows and columns. Each count is below 2^31, and the matrices do not overlap.
func (t Transpose) Launch(mod *device.Module, y, x *device.Buffer[float32], rows, columns int) error {
	if !within(rows, 0, math.MaxInt32) || !within(columns, 0, math.MaxInt32) {
		return fmt.Errorf("%w: a matrix cannot be %d by %d", device.ErrArgument, rows, columns)
	}
	if err := cmp.Or(needLength("x", x.Len(), rows*columns), needLength("y", y.Len(), rows*columns)); err != nil {
		return err
	}
	if x.Len() == 0 {
		return nothingToDo(y, x)
	}
	config := func() device.Config {
		return device.Config{
			Grid:  device.Dim{X: ceilDiv(rows, t.Tile) * ceilDiv(columns, t.Tile)},
			Block: device.Dim{X: t.Tile, Y: t.Threads / t.Tile},
		}
	}
	return launch(mod, t, config, rows, columns, x, y)
}
