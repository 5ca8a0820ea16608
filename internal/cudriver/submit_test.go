//go:build linux

package cudriver

import (
	"slices"
	"testing"

	"github.com/ebitengine/purego"
	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

func TestLaunchMakesBothCalls(t *testing.T) {
	before := addresses
	t.Cleanup(func() { addresses = before })
	var got []uintptr
	var results [2]uintptr
	addresses[cuCtxSetCurrent] = purego.NewCallback(func(context uintptr) uintptr {
		got = append(got, context)
		return results[0]
	})
	addresses[cuLaunchKernel] = purego.NewCallback(func(k, gx, gy, gz, bx, by, bz, shared, stream uintptr, params *[2]*byte, extra uintptr) uintptr {
		got = append(got, k, gx, gy, gz, bx, by, bz, shared, stream, uintptr(*params[0]), uintptr(*params[1]), extra)
		return results[1]
	})
	all := []uintptr{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 0}
	for _, c := range []struct {
		results [2]uintptr
		calls   []uintptr
		err     error
	}{{[2]uintptr{}, all, nil}, {[2]uintptr{0, 700}, all, Result(700)}, {[2]uintptr{201, 0}, all[:1], Result(201)}} {
		got, results = nil, c.results
		err := Context{handle: 1}.Launch(2, target.Dim{X: 3, Y: 4, Z: 5}, target.Dim{X: 6, Y: 7, Z: 8}, 9, 10, []byte{11, 0, 12}, []int{0, 2})
		if !errors.Is(err, c.err) || !slices.Equal(got, c.calls) {
			t.Errorf("got %v and %v, want %v and %v", got, err, c.calls, c.err)
		}
	}
}
