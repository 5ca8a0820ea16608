package ir

import (
	"runtime"
	"strings"
	"sync"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// A stray is the error of a call whose receiver and operands are all nil or zero, so that none
// leads to a module. It goes to the body that its goroutine is building, if there is one.
type stray struct {
	goroutine string
	at        site
	diag      *ll.Diagnostic
}

var strays struct {
	sync.Mutex
	bodies int // that are being built
	list   []stray
}

func failStray(diag *ll.Diagnostic) {
	s := stray{goroutine(), caller(), diag}
	strays.Lock()
	defer strays.Unlock()
	if strays.bodies > 0 {
		strays.list = append(strays.list, s)
	}
}

// blame reports diag to the module of v, if it has one.
func (v Value) blame(diag *ll.Diagnostic) {
	if v.scope != nil && v.scope.module != nil {
		v.scope.module.fail(v.scope.module.here(), diag)
	} else {
		failStray(diag)
	}
}

// goroutine tells the running goroutine from others. It is slow, so it waits for a stray.
func goroutine() string {
	header := make([]byte, 64)
	return strings.Fields(string(header[:runtime.Stack(header, false)]))[1]
}

// gatherStrays runs build, and reports the strays that it causes to m.
func (m *Module) gatherStrays(build func()) {
	strays.Lock()
	first := len(strays.list)
	strays.bodies++
	strays.Unlock()
	defer func() {
		strays.Lock()
		defer strays.Unlock()
		if since := strays.list[first:]; len(since) > 0 {
			self := goroutine()
			for i, s := range since {
				if s.goroutine == self {
					m.fail(s.at, s.diag)
					since[i] = stray{}
				}
			}
		}
		if strays.bodies--; strays.bodies == 0 {
			strays.list = nil
		}
	}()
	build()
}

// The methods below return their receiver if a constructor made it. If not, they report
// that, and return a stand-in on which the call can go on and change nothing.

func (m *Module) made() *Module {
	if m != nil && m.ll != nil {
		return m
	}
	return standIn(misuse("the module was never made").Fix("use NewModule"))
}

func standIn(diag *ll.Diagnostic) *Module {
	failStray(diag)
	m := NewModule()
	m.fail(m.here(), diag)
	return m
}

func (f *Func) made() *Func {
	if f != nil && f.module != nil {
		return f
	}
	return standIn(misuse("the function was never made").Fix("use NewFunc")).brokenFunc("")
}

func (m *Module) brokenFunc(name string) *Func {
	return &Func{module: m, ll: llir.NewFunc(name, types.Void), broken: true, external: true}
}

func (b *Builder) made() *Builder {
	if b != nil && b.module != nil {
		return b
	}
	m := standIn(misuse("the builder was never made").Fix("use the one that Define passes to the body"))
	return m.brokenFunc("").newBuilder(m.here())
}
