package gosrc_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
)

const partlyChecked = `package p

import "github.com/gonvvm/gonvvm/kernel/gpu"

func get(x []int32, i int) int32 { return x[i] } // checked

func apply(x []int32, f func(int)) { f(int(x[0])) } // checked

//gonvvm:nochecks
func hastily(x []int32, f func(int)) { f(int(x[1])) }

type list []int32

//gonvvm:nochecks
func (l list) at(i int) int32 { return l[i] }

//gonvvm:kernel
//gonvvm:nochecks
func Hasty(x []int32, p *int32, n int) {
	for i := range gpu.GridStride(n) {
		x[i:][1] = get(x, i) / *p << n
	}
	apply(x, func(i int) { gpu.AtomicAdd(p, x[i]) })
	if n < 0 {
		panic("negative") // checked
	}
}

//gonvvm:kernel
func Careful(x []int32, n int) {
	hastily(x, func(i int) {
		x[i] = 1 // checked
	})
	v := list(x).at(n)
	x[n] = v // checked
}
`

func TestNoChecksCoversTheTextOfOneFunction(t *testing.T) {
	m, err := gosrc.Text("p.go", partlyChecked, gosrc.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var got, want []int
	for _, failure := range friend.Facts(m).Failures() {
		got = append(got, failure.Frames[0].Line)
	}
	for i, line := range strings.Split(partlyChecked, "\n") {
		if strings.HasSuffix(line, "// checked") {
			want = append(want, i+1)
		}
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("lines %v have checks, want %v", got, want)
	}
}
