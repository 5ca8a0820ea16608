package tile_test

import (
	"errors"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/device/tiled"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/matrices"
	"github.com/gonvvm/gonvvm/kernel/tile"
)

type pair struct{ Y, X tile.Global[f32] }

// throughPipeline gives the consumer tile (row, column) of X. On sm_90a that and the stores go through TMA.
func throughPipeline(row, column int, consume func(g *tile.Group, p pair, x tile.Reg[f32])) *tiled.Kernel {
	return tiled.New("piped", func(b *tile.Block, p pair) {
		x := tile.NewSlot(b, p.X, 64, 32)
		stages := b.NewPipeline(1, x)
		b.Run(one, func() { stages.Put(x.From(p.X, b.Int(row), b.Int(column))) }, func(g *tile.Group) {
			stages.Wait()
			consume(g, p, x.Tile().Load(g))
		})
	})
}

func TestAVectorIsChangedInPlace(t *testing.T) {
	onBothPaths(t, func(_ *testing.T, r rig) {
		for _, shape := range [][2]int{{1, 64}, {64, 1}, {1, 1}} {
			y, x := matrices.New[f32](r.Device, matrices.Poison, 64, 64), matrices.New[f32](r.Device, whole(1), shape[:]...)
			r.launch(tiled.New("twice", func(b *tile.Block, p pair) {
				b.Run(one, nil, func(g *tile.Group) {
					first, total := g.Int(0), tile.Fill(g, 64, 64, g.F32(0))
					for range 2 {
						v := p.X.Load(g, shape[0], shape[1], first, first)
						p.X.Store(first, first, tile.Map(v, g.F32(1).Add))
						total = tile.Zip(total, v, f32.Add)
					}
					p.Y.Store(first, first, total)
				})
			}), 1, y.Tensor, x.Tensor)
			r.expect("the total", y, func(i, j int) float64 { return 2*x.Values[i%shape[0]*shape[1]+j%shape[1]] + 1 })
		}
	})
}

func TestACopySeesTheGroupsStore(t *testing.T) {
	onBothPaths(t, func(_ *testing.T, r rig) {
		y, x := matrices.New[f32](r.Device, matrices.Poison, 64, 32), matrices.New[f32](r.Device, whole(1), 64, 32)
		r.launch(throughPipeline(0, 0, func(g *tile.Group, p pair, x tile.Reg[f32]) {
			first, again := g.Int(0), tile.NewShared[f32](g, 64, 32)
			p.Y.Store(first, first, x)
			again.Copy(g, p.Y, first, first)
			p.Y.Store(first, first, tile.Zip(x, again.Load(g), f32.Add))
		}), 1, y.Tensor, x.Tensor)
		r.expect("the double", y, func(i, j int) float64 { return 2 * x.Values[i*32+j] })
	})
}

// The first element of each of these tiles would be 0 in 32 bits, or is negative.
func TestFarTilesStayOutside(t *testing.T) {
	onBothPaths(t, func(_ *testing.T, r rig) {
		for _, at := range [][2]int{{1 << 26, 0}, {0, -1 << 27}, {-1, -1}} {
			y, x := matrices.New[f32](r.Device, matrices.Poison, 64, 32), matrices.New[f32](r.Device, whole(1), 64, 32)
			r.launch(throughPipeline(at[0], at[1], func(g *tile.Group, p pair, x tile.Reg[f32]) {
				row, column, copied := g.Int(at[0]), g.Int(at[1]), tile.NewShared[f32](g, 64, 32)
				copied.Copy(g, p.X, row, column)
				p.Y.Store(g.Int(0), g.Int(0), tile.Zip(tile.Zip(x, copied.Load(g), f32.Add), p.X.Load(g, 64, 32, row, column), f32.Add))
				p.Y.Store(row, column, tile.Fill(g, 64, 32, g.F32(1)))
				p.Y.Store(row, column, tile.Fill(g, 64, 8, g.F32(1)))
			}), 1, y.Tensor, x.Tensor)
			r.expect("the zeros", y, func(_, _ int) float64 { return 0 })
		}
	})
}

func TestWorkIsSharedOnceWithoutAPipeline(t *testing.T) {
	type args struct {
		tile.Global[f32]
		Less i32 // than nothing
	}
	onBothPaths(t, func(_ *testing.T, r rig) {
		y := matrices.New[f32](r.Device, whole(1), 64, 16)
		r.launch(tiled.New("increment", func(b *tile.Block, p args) {
			b.Run(tile.Team{Groups: 1, Cluster: 2}, nil, func(g *tile.Group) {
				increment := func(i i32) { p.Store(g.Int(0), i, tile.Map(p.Load(g, 64, 8, g.Int(0), i), g.F32(1).Add)) }
				for i := range b.Share(g.Int(2).Sub(g.CeilDiv(p.Less, 8))) {
					increment(i)
				}
				for at := range b.Tiles(p.Less, g.Int(1), p.Less) {
					increment(at.Column)
				}
			})
		}), 2, y.Tensor, -20)
		r.expect("the sum", y, func(i, j int) float64 { return y.Values[i*16+j] + 1 })
	})
}

func TestAPartIsCheckedAsTheKernelRuns(t *testing.T) {
	g := gputest.NewSimulator(t, sim.Options{})
	y := matrices.New[f32](g.Device, matrices.Poison, 64, 8)
	k := tiled.New("part", func(b *tile.Block, p struct {
		Y    tile.Global[f32]
		Part i32
	},
	) {
		b.Run(one, nil, func(g *tile.Group) {
			tile.NewShared[f32](g, 128, 8).Rows(64, p.Part).Store(tile.Fill(g, 64, 8, g.F32(1)))
			tile.NewShared[f32](g, 128, 8) // so that part 2 is within shared memory
		})
	})
	for part, fails := range []bool{false, false, true} {
		g.Must(k.Launch(nil, 1, y.Tensor, part))
		if err := g.Device.Synchronize(); errors.As(err, new(*device.CheckError)) != fails || !fails && err != nil {
			t.Errorf("part %d gives %v", part, err)
		}
	}
}
