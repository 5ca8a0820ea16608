package device_test

import (
	"math"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func x(n int) device.Dim { return device.Dim{X: n} }

func TestConfigIsChecked(t *testing.T) {
	type config = device.Config
	type bounds = target.Bounds
	dev, _ := newFake(t)
	square := device.Dim{X: 16, Y: 16}
	for _, c := range []struct {
		bounds bounds
		config config
		want   string
	}{
		{bounds{}, config{Grid: x(math.MaxInt32), Block: x(1024), Shared: 226 << 10}, ""},
		{bounds{}, config{Block: x(1)}, "kernel k: the grid is empty; set Config.Grid"},
		{bounds{}, config{Grid: x(1)}, "the block is empty; set Config.Block"},
		{bounds{}, config{Grid: x(-1), Block: x(1)}, "a grid of -1x1x1 blocks is outside"},
		{bounds{}, config{Grid: x(1<<32 + 1), Block: x(1)}, "to 2147483647x65535x65535"},
		{bounds{}, config{Grid: device.Dim{Y: 65536}, Block: x(1)}, "1x65536x1"},
		{bounds{}, config{Grid: x(1), Block: device.Dim{Z: 65}}, "to 1024x1024x64"},
		{bounds{}, config{Grid: x(1), Block: device.Dim{X: 64, Y: 32}}, "1 to 1024 threads, not 2048"},
		{bounds{}, config{Grid: x(1), Block: x(1), Shared: -1}, "-1 bytes"},
		{bounds{}, config{Grid: x(1), Block: x(1), Shared: 226<<10 + 1}, "231425 bytes of dynamic shared memory and 1024 of static are more than the 232448"},
		{bounds{}, config{Grid: x(1), Block: x(1), Shared: math.MaxInt}, "ask for at most 231424"},
		{bounds{MaxBlock: x(256)}, config{Grid: x(1), Block: square}, ""},
		{bounds{MaxBlock: x(256)}, config{Grid: x(1), Block: x(257)}, "at most 256 threads in a block, not 257"},
		{bounds{Block: square}, config{Grid: x(1), Block: square.Full()}, ""},
		{bounds{Block: square}, config{Grid: x(1), Block: x(256)}, "require a block of 16x16x1 threads, not 256x1x1"},
		{bounds{Cluster: device.Dim{X: 2, Y: 2}}, config{Grid: device.Dim{X: 4, Y: 2, Z: 3}, Block: x(1)}, ""},
		{bounds{Cluster: device.Dim{X: 2, Y: 2}}, config{Grid: x(4), Block: x(1)}, "whole clusters of 2x2x1"},
		{bounds{}, config{Grid: x(32), Block: x(1), Cluster: x(16)}, ""},
		{bounds{}, config{Grid: x(6), Block: x(1), Cluster: x(4)}, "whole clusters of 4x1x1"},
		{bounds{}, config{Grid: x(17), Block: x(1), Cluster: x(17)}, "a cluster has 1 to 16 blocks, not 17x1x1"},
		{bounds{}, config{Grid: x(2), Block: x(1), Cluster: x(-2)}, "not -2x1x1"},
		{bounds{Cluster: x(2)}, config{Grid: x(4), Block: x(1), Cluster: x(2)}, ""},
		{bounds{Cluster: x(2)}, config{Grid: x(4), Block: x(1), Cluster: x(4)}, "require a cluster of 2x1x1 blocks, not 4x1x1"},
		{bounds{MaxClusterBlocks: 4}, config{Grid: x(8), Block: x(1), Cluster: x(4)}, ""},
		{bounds{MaxClusterBlocks: 4}, config{Grid: x(8), Block: x(1), Cluster: x(8)}, "at most 4 blocks in a cluster"},
	} {
		wantError(t, define(dev, c.bounds).Launch(c.config), device.ErrConfig, c.want)
	}
}

func TestConfigReachesTheDriver(t *testing.T) {
	dev, f := newFake(t)
	k := define(dev, target.Bounds{})
	must.Succeed(t, k.Launch(device.Config{Grid: device.Dim{Y: 3}, Block: x(32), Shared: 100, Stream: must.Get(dev.NewStream())}))
	if l := f.launched; l.Grid != (device.Dim{X: 1, Y: 3, Z: 1}) || l.Block != x(32).Full() || l.Shared != 100 || l.Stream == nil {
		t.Errorf("the driver got %+v", l)
	}
	must.Succeed(t, k.Launch(one))
	if f.launched.Stream != nil {
		t.Errorf("the default stream is %v, want nil", f.launched.Stream)
	}
}

func TestClustersReachTheDriver(t *testing.T) {
	dev, f := newFake(t)
	pairs := device.Config{Grid: x(4), Block: x(1), Cluster: x(2)}
	for stated, want := range map[device.Dim]device.Dim{{}: x(2).Full(), x(2): {}} {
		must.Succeed(t, define(dev, target.Bounds{Cluster: stated}).Launch(pairs))
		if f.launched.Cluster != want {
			t.Errorf("with the bound %+v the driver got %+v", stated, f.launched.Cluster)
		}
	}
	old, _ := newFakeOf(t, target.SM80)
	wantError(t, define(old, target.Bounds{}).Launch(pairs), device.ErrConfig, "clusters need sm_90, but Fake is sm_80")
}

func TestRegistersLimitTheBlock(t *testing.T) {
	dev, f := newFake(t)
	f.resources.Registers, f.resources.MaxThreads = 128, 512
	k := define(dev, target.Bounds{})
	if got := k.Resources(); got != (device.Resources{Registers: f.resources.Registers, StaticShared: f.resources.StaticShared, Local: f.resources.Local, MaxThreads: f.resources.MaxThreads}) {
		t.Errorf("Resources() = %+v, want %+v", got, f.resources)
	}
	must.Succeed(t, k.Launch(device.Config{Grid: x(1), Block: x(512)}))
	wantError(t, k.Launch(device.Config{Grid: x(1), Block: x(513)}), device.ErrConfig,
		"at 128 registers a thread, a block holds at most 512 threads, not 513; launch smaller blocks, or set Bounds.MaxBlock to 513")
}

func TestOccupancy(t *testing.T) {
	dev, _ := newFake(t)
	free, exact := define(dev, target.Bounds{}), define(dev, target.Bounds{Block: device.Dim{X: 8, Y: 8}})
	got := [...]int{must.Get(free.Occupancy(256, 0)), must.Get(free.SuggestBlock(0)), must.Get(exact.SuggestBlock(0))}
	if want := [...]int{8, 768, 64}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	wantError(t, must.ErrOf(free.Occupancy(0, 0)), device.ErrConfig, "not 0")
	wantError(t, must.ErrOf(exact.Occupancy(32, 0)), device.ErrConfig, "require a block of 64 threads")
	wantError(t, must.ErrOf(free.Occupancy(32, 1<<20)), device.ErrConfig, "shared memory")
	wantError(t, must.ErrOf(free.SuggestBlock(1<<20)), device.ErrConfig, "shared memory")
}
