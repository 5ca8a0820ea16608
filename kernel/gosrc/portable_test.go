package gosrc_test

import (
	"runtime"
	"strings"
	"testing"
)

// Each case is a package with a file for the host, a portable one and a shared one. want is what F gives on the host.
func TestPortableGoServesOnlyWhereItIsNeeded(t *testing.T) {
	t.Setenv("PATH", "")
	const (
		unsafely = "import `unsafe`; func one() int { n := 1; return *(*int)(unsafe.Pointer(&n)) }\n"
		asm      = "func one() int\n"
		one      = "func one() int { return 1 }\n"
		stub     = "func one() int { return 0 }\n"
		plain    = "func plain() int { return 1 }\n"
		on, off  = "const fast = true\n", "const fast = false\n"
		differs  = "is not declared as it is on the host"
	)
	for name, c := range map[string]struct {
		host, portable, shared, kernel string
		want                           int
		refused                        string
	}{
		"assembly":             {host: asm, portable: one, shared: "func F() int { return one() }", want: 1},
		"unsafe":               {host: unsafely, portable: one, shared: "func F() int { return one() }", want: 1},
		"wrapper":              {host: asm + "func F() int { return one() }", portable: plain + "func F() int { return plain() }", want: 1},
		"function variable":    {host: asm + "var F = one", portable: plain + "var F = plain", want: 1},
		"override":             {host: asm + "type T struct{ U }; func (T) M() int { return one() }", portable: "type T struct{ U }", shared: "type U struct{}; func (U) M() int { return 1 }; func F() int { return T{}.M() }", want: 1},
		"portable override":    {host: asm, portable: one + "func (T) M() int { return 5 }", shared: "type T struct{ U }; type U struct{}; func (U) M() int { return 1 }; func F() int { return T{}.M() + one() }", want: 2},
		"no twin":              {host: asm, portable: plain, shared: "func F() int { return one() }", refused: "no portable Go"},
		"constant":             {host: unsafely + "const lanes = 8", portable: "const lanes = 1", shared: "func F() int { return lanes }", want: 8},
		"only the host has it": {host: asm + "const N = 8", portable: one, shared: "func F() int { return one() + N }", want: 9},
		"beside a twin": {
			host: asm + "type T uint8; var V = 20; func G() int { return 300 }", portable: one + "type T int; var V = 0; func G() int { return 0 }",
			shared: "func F() int { return one() }", kernel: "+ int(p.T(257+x[1])) + p.V + p.G()", want: 322,
		},
		"same in both":     {host: asm + "const n = 1 // one", portable: "const n=1\nfunc one() int { return n }", shared: "func F() int { return one() }", want: 1},
		"twin's constant":  {host: asm + "const n = 8", portable: "const n = 1\nfunc one() int { return n }", shared: "func F() int { return one() }", refused: "p.n " + differs},
		"caller's iota":    {host: asm + "const (_ = iota; n)", portable: one + "const (_ = iota; _; n)", shared: "const m = n; func F() int { return one() * m }", refused: "p.n " + differs},
		"host's init":      {host: asm + "func init() { n = 8 }", portable: one, shared: "var n int; func F() int { return one() + n }", refused: "p.n can be changed"},
		"guard":            {host: asm + on, portable: stub + off, shared: plain + "const Fast = fast; func F() int { if fast { return one() }; return plain() }", kernel: "; if p.Fast { x[0]++ }", want: 2},
		"negated guard":    {host: asm + on, portable: stub + off, shared: plain + "func F() int { if !fast { return plain() }; return one() }", want: 1},
		"guards in a row":  {host: asm + "var a, b = one() > 0, one() > 1", portable: stub + "const a, b = false, false", shared: plain + "func F() int { switch { case a: return one(); case b: return one(); default: return plain() } }", want: 1},
		"not a guard":      {host: asm + on, portable: one + off, shared: "func F() int { n := 1; if fast { n += one() }; return n }", refused: "p.fast " + differs},
		"foreign guard":    {host: asm, portable: stub, shared: "import `a.io/q`\n" + plain + "func F() int { if q.Fast { return one() }; return plain() }", refused: "q.Fast " + differs},
		"assembly on both": {host: asm + on + "func two() int", portable: one + off + "func two() int { return 2 }", shared: "func F() int { if fast { return one() } else { return two() } }", refused: "p.fast " + differs},
	} {
		constraints := [][2]string{{runtime.GOARCH, "!" + runtime.GOARCH}}
		if name == "unsafe" {
			constraints = append(constraints, [2]string{"!purego", "purego"})
		}
		for _, tags := range constraints {
			t.Run(name, func(t *testing.T) {
				host := "//go:build " + tags[0] + "\n"
				files := tree{"p/a.go": host + "package p\n" + c.host, "p/b.go": "//go:build " + tags[1] + "\npackage p\n" + c.portable, "p/c.go": "package p\n" + c.shared}
				files["q/q.go"] = host + "package q\nconst Fast = true"
				if strings.Contains(c.host, asm) {
					files["p/a.s"] = host + "\n"
				}
				m, err := files.compile(kernelOf("x[0] = p.F()" + c.kernel))
				if c.refused == "" {
					if got := resultOf(t, m, err); got[0] != c.want {
						t.Errorf("got %d, want %d", got[0], c.want)
					}
				} else if err == nil || !strings.Contains(err.Error(), c.refused) {
					t.Errorf("got %v, want %s", err, c.refused)
				}
			})
		}
	}
}
