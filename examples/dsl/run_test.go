package main

import (
	"math"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
)

// Between them these use every operation, conversion and kind of input.
const (
	floatProgram = `
let p = a*b
out = where(a > 0, p + exp(b), 0)
quotient = -a/b - scale
wide = sqrt(abs(d)) + shift*a + i/3
partly_nan = log(a) + exp(d)
bounded = max(min(sqrt(a), b), -0.1)
ordered = a <= b && !(d >= shift) || sqrt(a) != sqrt(a)
narrowed = f32(d) + j
dot = sum(p)
sum(exp(d))`

	integerProgram = `
wrapped = i*i*i*i - n
long = j*big + -i
picked = where(mask && on || i < n, min(i, n), max(abs(j), 7))
either = where(mask, i == 0, j > i)
clamped = i32(a*1e9)
clamped_long = i64(d*4e18) + i64(sqrt(a))
cut = i32(j*j*j*j) + i32(mask)
count = sum(1)
hits = sum(mask)
carried = sum(j*j*j*j*i)`
)

func TestDSLValues(t *testing.T) {
	p := mustCompile(t, floatProgram+integerProgram, testInputs)
	gputest.Run(t, p.module, func(t *testing.T, g *gputest.GPU) {
		for _, n := range []int{0, 1, 31, 33, blockSize, blockSize + 1, 5003} {
			checkRun(t, g, p, n)
		}
	})
}

func TestRunWithNoToolchain(t *testing.T) {
	testenv.HideToolchains(t)
	t.Setenv("GONVVM_DEVICE", "sim")
	if err := (job{file: "demo", source: demo, inputs: demoInputs, elements: 5003}).do(); err != nil {
		t.Error(err)
	}
}

// A large GPU has some 300,000 threads; with more elements, they go round the loop.
func TestDSLManyElements(t *testing.T) {
	p := mustCompile(t, "out = i + 1; sum(i)", []input{{name: "i", typ: i32}})
	gputest.Run(t, p.module, func(t *testing.T, g *gputest.GPU) { checkRun(t, g, p, 700_001) })
}

func checkRun(t *testing.T, g *gputest.GPU, p *program, n int) {
	t.Helper()
	data := p.sample(n)
	got, err := p.run(g.Device, g.Module, n, data)
	g.Must(err)
	if err := p.compareWithHost(n, data, got); err != nil {
		t.Errorf("%d elements: %v", n, err)
	}
}

// The evaluator shares the parser and checker with the compiler, so pin their meaning down.
func TestDSLEvaluator(t *testing.T) {
	for source, want := range map[string]number{
		"1 + 2*3 - 4 - 1":                {i: 2},
		"-(1 + 2) * -2":                  {i: 6},
		"7 / 2":                          {f: 3.5},
		"1 < 2 || 2 <= 1 && 1 != 1":      {i: 1},
		"!(1 >= 2) && 2 > 1 && 1.5 == 2": {i: 0},
		"where(1.5 <= 2, 3, 4)":          {i: 3},
		"i32(2147483647) + 1":            {i: math.MinInt32},
		"i32(-2.9)":                      {i: -2},
		"i32(1e10)":                      {i: math.MaxInt32},
		"i64(-1e30)":                     {i: math.MinInt64},
		"i64(sqrt(-1))":                  {i: 0},
		"min(sqrt(-1), max(2, abs(-3)))": {f: 3},
		"f32(16777216) + 1":              {f: 16777216},
		"f64(1) * (1/3)":                 {f: 1.0 / 3},
		"sum(2 > 1)":                     {i: 3},
	} {
		if got := mustCompile(t, source, nil).expect(3, nil)["result"][0]; got != (interval{want, want}) {
			t.Errorf("%s is %v, want %v", source, got, want)
		}
	}
}

func TestDSLTolerance(t *testing.T) {
	for _, c := range []struct {
		source       string
		right, wrong float64
	}{
		{"f32(1) / 4", 0.25, 0.25 + 0x1p-25},
		{"exp(f32(0))", 1 + 0x1p-22, 1.00001},
		{"abs(exp(f32(0)) - 1) * 1e6", 0, 1},
		{"f32(exp(0) == 1)", 1, 2},
		{"sum(0.1)", 0.1 + 0x1p-56, 0.1 + 1e-15},
		{"sqrt(-1)", math.NaN(), 0},
		{"sum(1/0)", math.Inf(1), math.NaN()},
	} {
		p := mustCompile(t, c.source, nil)
		if err := p.compareWithHost(1, nil, columns{"result": {{f: c.right}}}); err != nil {
			t.Errorf("%s: %v", c.source, err)
		}
		if err := p.compareWithHost(1, nil, columns{"result": {{f: c.wrong}}}); err == nil || !strings.HasPrefix(err.Error(), "result[0] is") {
			t.Errorf("%s: %v gives %v", c.source, c.wrong, err)
		}
	}
}
