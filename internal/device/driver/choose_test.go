package driver_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// programs reads a list like "80:ptx,cubin 90a:cubin", all from CUDA 13.0.
func programs(list string) (all []*nvptx.Program) {
	for item := range strings.FieldsSeq(list) {
		arch, forms, _ := strings.Cut(item, ":")
		p := &nvptx.Program{Arch: must.Get(target.Parse("sm_" + arch)), PTXVersion: 90, CUDA: 13}
		for form := range strings.SplitSeq(forms, ",") {
			switch form {
			case "ptx":
				p.PTX = form
			case "cubin":
				p.Cubin = []byte(form)
			default:
				p.LTOIR = []byte(form)
			}
		}
		all = append(all, p)
	}
	return all
}

// The answers are from the rules of compatibility in the CUDA programming guide.
func TestChoose(t *testing.T) {
	for _, c := range []struct {
		gpu        target.Arch
		driver     target.PTX
		list, want string
	}{
		{target.SM90, 90, "80:ptx,cubin 90a:ptx,cubin 120:ptx,cubin", "sm_90a cubin"},
		{target.SM90, 90, "90:cubin 90a:ptx", "sm_90a ptx"},
		{target.SM100, 90, "80:ptx,cubin 90a:ptx,cubin 120:ptx,cubin", "sm_80 ptx"},
		{target.SM89, 90, "75:ptx,cubin 80:cubin", "sm_80 cubin"},
		{target.SM80, 90, "75:ptx,cubin 86:cubin", "sm_75 ptx"},
		{target.SM87, 90, "80:ptx,cubin", "sm_80 ptx"},
		{target.SM103, 90, "100:cubin 100f:cubin 100a:cubin", "sm_100f cubin"},
		{target.SM120, 90, "90:ptx 100f:ptx,cubin", "sm_90 ptx"},
		{target.SM121, 90, "120:ptx,cubin 120a:cubin", "sm_120 cubin"},
	} {
		in := driver.Info{Arch: c.gpu, MaxPTX: c.driver}
		p, form, err := in.Choose(programs(c.list))
		if err != nil {
			t.Errorf("%v on %v: %v", c.list, c.gpu, err)
		} else if got := fmt.Sprint(p.Arch, " ", form.Format()); got != c.want {
			t.Errorf("%v on %v: got %s, want %s", c.list, c.gpu, got, c.want)
		}
	}
}

func TestChooseForAnUnknownChip(t *testing.T) {
	for _, c := range []struct {
		major, minor int
		list, want   string
	}{
		{10, 7, "90:ptx 103a:ptx,cubin", "sm_90 ptx"},
		{10, 7, "100f:ptx 103a:ptx,cubin", "sm_100f ptx"},
		{10, 7, "103:ptx,cubin", "sm_103 cubin"},
		{10, 2, "90:ptx 101:cubin 101f:ptx 100a:ptx", "sm_90 ptx"},
		{11, 1, "110:ptx,cubin 110a:ptx,cubin", "sm_110 ptx"},
		{9, 1, "90:cubin 90a:ptx,cubin", "sm_90 cubin"},
		{13, 0, "121:ptx,cubin 121f:ptx,cubin 121a:ptx,cubin", "sm_121 ptx"},
		{13, 0, "121:cubin 120f:ptx", "Add PTX of at most 9.0 for sm_121 or"},
		{13, 0, "121a:ptx", "which is sm_130; compile for sm_121 or"},
	} {
		in := driver.Info{Arch: target.ForDevice(c.major, c.minor), OtherChip: target.Chip(c.major, c.minor), MaxPTX: 90}
		p, form, err := in.Choose(programs(c.list))
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(p.Arch, " ", form.Format())
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%v on %d.%d: got %s, want %s", c.list, c.major, c.minor, got, c.want)
		}
	}
}

func TestCubinServesAnOlderDriverOfItsRelease(t *testing.T) {
	list := programs("90:ptx,cubin")
	list[0].PTXVersion = 92
	in := driver.Info{Arch: target.SM90, MaxPTX: 90}
	if _, form, err := in.Choose(list); err != nil || form.Format() != nvptx.Cubin {
		t.Errorf("got %v, %v", form, err)
	}
}

func TestNothingFits(t *testing.T) {
	in := driver.Info{Name: "H100", Arch: target.SM90, MaxPTX: 84}
	for list, kind := range map[string]error{"80:cubin 120:ptx 90:lto": driver.ErrArch, "80:ptx 90:cubin": driver.ErrPTXVersion, "": driver.ErrProgram} {
		if _, _, err := in.Choose(programs(list)); !errors.Is(err, kind) {
			t.Errorf("%q gave %v", list, err)
		}
	}
	const want = `nothing fits H100, which is sm_90 and reads PTX up to 8.4. There is:
	a cubin for sm_80: it is for another chip
	PTX 9.0 for sm_80: it is newer than the driver
	a cubin for sm_90a: it needs a driver for CUDA 13 or later
Add a cubin for sm_90, or PTX of at most 8.4 for sm_90 or an older plain target`
	if _, _, err := in.Choose(programs("80:ptx,cubin 90a:cubin")); err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}
