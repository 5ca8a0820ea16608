package user

import (
	"bytes"
	"encoding/binary"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/driver/wrap"
)

func TestSlicesInAStruct(t *testing.T) {
	r := new(recorder)
	dev := wrap.Device(r)
	at, pairs := must(device.Alloc[Point](dev, 3)), must(device.Alloc[[2]uint8](dev, 5))
	err := must(LoadFields(dev)).LaunchMove(one, FieldsCloudArg{Scale: 7, At: at, Pairs: [2]*device.Buffer[[2]uint8]{nil, pairs.Slice(1, 5)}})
	want := must(binary.Append(nil, binary.LittleEndian, []uint64{7, 0x1000, 3, 3, 0, 0, 0, 0x2002, 4, 4}))
	if err != nil || !bytes.Equal(r.params, want) {
		t.Errorf("got\n%x, want\n%x; error %v", r.params, want, err)
	}
}
