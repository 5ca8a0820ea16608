package twins_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/internal/cmd/bench/twins"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func modules(t *testing.T) (source, built *ir.Module) {
	t.Helper()
	source, built = ir.NewModule(), ir.NewModule()
	if err := twins.AddSource(source, gosrc.Options{NoChecks: true}); err != nil {
		t.Fatal(err)
	}
	twins.AddBuilt(built)
	return source, built
}

// input gives small whole numbers, so that the order of a sum does not matter.
func input(buffer, i int) float32 { return float32((i*7+buffer*3)%11 - 5) }

func TestTwinsGiveTheRightResults(t *testing.T) {
	const n, blocks, side = 3000, 2, 48
	saxpy, sums, product := make([]float32, n), make([]float32, blocks), make([]float32, side*side)
	for i := range n {
		saxpy[i] = 2*input(0, i) + input(1, i)
		sums[i/256%blocks] += input(0, i)
	}
	for i := range product {
		for k := range side {
			product[i] += input(0, i/side*side+k) * input(1, k*side+i%side)
		}
	}
	source, built := modules(t)
	for name, m := range map[string]*ir.Module{"source": source, "built": built} {
		g := gputest.Simulate(t, m)
		check := func(l twins.Launch, want []float32) {
			args, result := slices.Clone(l.Scalars), gputest.Alloc[float32](g, 0)
			for buffer, length := range l.Buffers {
				data := make([]float32, length)
				for i := range data {
					data[i] = input(buffer, i)
				}
				result = gputest.Upload(g, data)
				args = append(args, result)
			}
			g.Launch(l.Kernel, l.Config, args...)
			if !slices.Equal(gputest.Download(g, result), want) {
				t.Errorf("the %s %s is wrong", name, l.Kernel)
			}
		}
		check(twins.Saxpy(n), saxpy)
		check(twins.Sum(n, blocks), sums)
		check(twins.Matmul(side), product)
	}
}

// costly matches the instructions that use memory, floats or barriers, and division.
var costly = regexp.MustCompile(`(?m)^\t((?:ld|st|fma|bar|div|call)\b\S*|(?:add|mul)\S*\.f32)`)

func TestTwinsGiveTheSameWork(t *testing.T) {
	source, built := modules(t)
	for _, toolchain := range []string{"llc-22", "libnvvm-13.0"} {
		count := func(m *ir.Module) map[string]int {
			counts := map[string]int{}
			for _, entry := range strings.Split(gputest.Compile(t, m, toolchain, target.SM90).PTX, ".entry ")[1:] {
				name, _, _ := strings.Cut(entry, "(")
				for _, match := range costly.FindAllStringSubmatch(entry, -1) {
					counts[name+" "+match[1]]++
				}
			}
			maps.DeleteFunc(counts, func(key string, _ int) bool { return strings.Contains(key, "ld.param") })
			return counts
		}
		want := count(built)
		if diff := cmp.Diff(want, count(source)); diff != "" || want["Sum bar.sync"] != 8 {
			t.Errorf("%s: built has %v; -built +source:\n%s", toolchain, want, diff)
		}
	}
}
