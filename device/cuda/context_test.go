//go:build linux

package cuda_test

import (
	"runtime"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/cuda"
	"github.com/gonvvm/gonvvm/internal/base/dynlib"
	"github.com/gonvvm/gonvvm/internal/testing/must"
)

func TestTheThreadKeepsItsContext(t *testing.T) {
	must.Succeed(t, open(t).Close())
	if !inChild(t) { // since it ends with a fault
		return
	}
	var create func(context *uintptr, flags uint32, gpu int32) int32
	var get func(context *uintptr) int32
	library := must.Get(dynlib.Open("libcuda.so.1"))
	purego.RegisterLibFunc(&create, library, "cuCtxCreate_v2")
	purego.RegisterLibFunc(&get, library, "cuCtxGetCurrent")
	runtime.LockOSThread() // for good, so that the thread ends with the test

	var own uintptr
	check := func(what string, err, want error) {
		t.Helper()
		if want == nil {
			must.Succeed(t, err)
		} else {
			wantError(t, err, want)
		}
		if current := ^own; get(&current) != 0 || current != own {
			t.Fatalf("after %s the context is %#x, want %#x", what, current, own)
		}
	}
	work := func(body string, outcome error) {
		dev, err := cuda.Open(0)
		check("Open", err, nil)
		mod, err := dev.Load(handWritten(dev, body))
		check("Load", err, nil)
		b, err := device.Alloc[int32](dev, 1)
		check("Alloc", err, nil)
		check("a failed Alloc", must.ErrOf(device.Alloc[byte](dev, 2*dev.Info().Memory)), device.ErrOutOfMemory)
		k := must.Get(mod.Kernel("k"))
		check("Launch", k.Launch(shape(1, 1), int(b.Address())), nil)
		got, err := b.Download()
		if check("Download", err, outcome); err == nil && got[0] != 7 {
			t.Errorf("got %v", got)
		}
		check("another Launch", k.Launch(shape(1, 1), int(b.Address())), outcome)
		check("Close", dev.Close(), outcome)
	}
	const store = "st.global.u32 [a], 7;"
	work(store, nil)
	if result := create(&own, 0, 0); result != 0 {
		t.Fatalf("cuCtxCreate gives %d", result)
	}
	work(store, nil)
	work("trap;", device.ErrFault)
}
