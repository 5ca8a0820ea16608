package npy

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// sample returns a file that NumPy wrote; see testdata/write.py.
func sample(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name+".npy"))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func little[T any](values ...T) []byte {
	data, _ := binary.Append([]byte{}, binary.LittleEndian, values) // T is always a number
	return data
}

func count[T uint8 | int16 | float32 | float64](n int) []byte {
	values := make([]T, n)
	for i := range values {
		values[i] = T(i)
	}
	return little(values...)
}

func withHeader(text string, data ...byte) []byte {
	return append(append(binary.LittleEndian.AppendUint16([]byte(magic+"\x01\x00"), uint16(len(text))), text...), data...)
}

func TestFilesFromNumPy(t *testing.T) {
	cube := []int{2, 3, 4}
	for name, want := range map[string]*Array{
		"f4":             {Float, 4, cube, count[float32](24)},
		"f8_big_fortran": {Float, 8, cube, count[float64](24)},
		"i2_big_v2":      {Int, 2, cube, count[int16](24)},
		"u1_fortran_v3":  {Uint, 1, cube, count[uint8](24)},
		"f2":             {Float, 2, []int{3}, little[uint16](0x3c00, 0xc100, 0x7bff)},
		"bool":           {Bool, 1, []int{3}, []byte{1, 0, 1}},
		"scalar":         {Int, 8, nil, little[int64](-1<<62 - 1)},
		"empty":          {Uint, 4, []int{3, 0}, []byte{}},
	} {
		file := sample(t, name)
		got, err := Read(bytes.NewReader(file), len(want.Data))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
		for n := range file {
			if _, err := Read(bytes.NewReader(file[:n]), math.MaxInt); err == nil {
				t.Errorf("the first %d bytes of %s were accepted", n, name)
			}
		}
	}
}

func TestHeaderOfAnotherWriter(t *testing.T) {
	got, err := Read(bytes.NewReader(withHeader(`{"shape":(2L, 1L),"fortran_order":False,"descr":"u1"}`, 7, 8)), 2)
	if diff := cmp.Diff(&Array{Uint, 1, []int{2, 1}, []byte{7, 8}}, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestRefusals(t *testing.T) {
	shaped := func(shape string) []byte {
		return withHeader("{'descr': '<f8', 'fortran_order': True, 'shape': "+shape+", }\n", make([]byte, 16)...)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for want, file := range map[string][]byte{
		"an object dtype":           sample(t, "object"),
		"a structured dtype":        sample(t, "structured"),
		"a complex dtype":           sample(t, "complex"),
		"a string dtype":            sample(t, "string"),
		"empty":                     nil,
		"not a .npy file":           []byte("1,2,3\n"),
		".npz":                      []byte("PK\x03\x04 and more"),
		"version 4.0":               []byte(magic + "\x04\x00"),
		"claims 4294967295 bytes":   []byte(magic + "\x02\x00\xff\xff\xff\xff"),
		"needs 8000000000000 bytes": shaped("(1000000, 1000000)"),
		"room for":                  shaped("(4294967296, 4294967296, 2)"),
		"goes on after the 8 bytes": shaped("(1,)"),
		"impossible shape":          shaped("(-1, -2)"),
		"not a dictionary":          withHeader("{'descr': '<f8', 'shape': ()}"),
	} {
		if _, err := Read(bytes.NewReader(file), math.MaxInt); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 8<<20 {
		t.Errorf("refusing them took %d bytes", used)
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range []string{"f8_big_fortran", "u1_fortran_v3", "scalar", "empty", "structured"} {
		f.Add(sample(f, name))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		a, err := Read(bytes.NewReader(file), math.MaxInt)
		if err != nil {
			return
		}
		want := a.Size
		for _, n := range a.Shape {
			want *= n
		}
		if len(a.Data) != want {
			t.Errorf("shape %v has %d bytes", a.Shape, len(a.Data))
		}
	})
}
