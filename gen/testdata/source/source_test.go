// This test runs beside source.go and two files that are generated from it: one with its
// types, and one with copies of them.
package user

import (
	"bytes"
	"encoding/binary"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/driver/wrap"
)

func alloc[T any](dev *device.Device, n int) *device.Buffer[T] { return must(device.Alloc[T](dev, n)) }

func TestSourceTypes(t *testing.T) {
	r := new(recorder)
	dev := wrap.Device(r)
	own, copied := must(LoadOwn(dev)), must(LoadCopy(dev))
	same := func(errOwn error, launchCopy func() error, words ...uint64) {
		t.Helper()
		first := r.params
		if err := launchCopy(); errOwn != nil || err != nil {
			t.Fatal(errOwn, err)
		}
		if want := must(binary.Append(nil, binary.LittleEndian, words)); !bytes.HasPrefix(first, want) || !bytes.HasPrefix(r.params, want) {
			t.Errorf("got\n%x and\n%x, want\n%x", first, r.params, want)
		}
	}

	raw, rows, waves := alloc[byte](dev, 9), alloc[[2]uint](dev, 3), alloc[complex64](dev, 4)
	same(own.LaunchSlices(one, 1<<40, raw.Slice(2, 7), nil, rows, waves, alloc[Count](dev, 1), alloc[cell](dev, 2)), func() error {
		return copied.LaunchSlices(one, 1<<40, raw.Slice(2, 7), alloc[bool](dev, 0), rows, waves, alloc[uint16](dev, 1), alloc[CopyCell](dev, 2))
	}, 1<<40, 0x1002, 5, 0, 0, 0x2000, 3, 0x3000, 4)

	counts, vec := alloc[Count](dev, 1), alloc[Vec](dev, 1)
	same(own.LaunchValues(one, 2i, cell{on: true, n: 5, N: 6}, OwnViewArg{First: counts}, OwnGap{A: 1, B: 2}, vec), func() error {
		return copied.LaunchValues(one, 2i, CopyCell{On: true, N_1: 5, N: 6}, CopyViewArg{First: alloc[uint16](dev, 1)}, CopyGap{}, alloc[float32](dev, 3))
	}, 0, 0x4000000000000000, 1, 5, 6)
}
