package libnvvm

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"

	"github.com/ebitengine/purego"
	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/dynlib"
)

// status is an nvvmResult.
type status int32

const (
	statusSuccess       status = 0
	statusInvalidOption status = 7
)

// request is one compile, in the form that travels to a child.
type request struct {
	Library, Libdevice string
	IR                 []byte
	Modules, Libraries [][]byte
	Options            []string
	Binary             bool // the output is, so its last zeros count
}

// response answers a request.
type response struct {
	Output, Log string
	Status      status
	Failure     string // empty on success
}

// program is an nvvmProgram.
type program uintptr

// library holds the functions of nvvm.h.
type library struct {
	errorString         func(status) string
	create, destroy     func(*program) status
	add, addLazily      func(p program, buffer *byte, size uintptr, name string) status
	compile             func(p program, count int32, options **byte) status
	resultSize, logSize func(program, *uintptr) status
	result, log         func(program, *byte) status
}

// loaded holds the libraries by path. They are never unloaded.
var loaded struct {
	sync.Mutex
	byPath map[string]*library
}

func load(path string) (*library, error) {
	loaded.Lock()
	defer loaded.Unlock()
	if lib := loaded.byPath[path]; lib != nil {
		return lib, nil
	}
	handle, err := dynlib.Open(path)
	if err != nil {
		return nil, errors.Wrap(err, "it cannot be loaded")
	}
	lib := new(library)
	for _, f := range []struct {
		name    string
		pointer any
	}{
		{"nvvmCreateProgram", &lib.create}, {"nvvmDestroyProgram", &lib.destroy},
		{"nvvmAddModuleToProgram", &lib.add}, {"nvvmLazyAddModuleToProgram", &lib.addLazily},
		{"nvvmCompileProgram", &lib.compile}, {"nvvmGetErrorString", &lib.errorString},
		{"nvvmGetCompiledResultSize", &lib.resultSize}, {"nvvmGetCompiledResult", &lib.result},
		{"nvvmGetProgramLogSize", &lib.logSize}, {"nvvmGetProgramLog", &lib.log},
	} {
		address, err := dynlib.Symbol(handle, f.name)
		if err != nil {
			return nil, errors.Errorf("it is not libNVVM: it lacks %s", f.name)
		}
		purego.RegisterFunc(f.pointer, address)
	}
	if loaded.byPath == nil {
		loaded.byPath = map[string]*library{}
	}
	loaded.byPath[path] = lib
	return lib, nil
}

// serve compiles in this process.
func (req *request) serve() response {
	lib, err := load(req.Library)
	var libdevice []byte
	if err == nil && req.Libdevice != "" {
		libdevice, err = os.ReadFile(req.Libdevice)
	}
	if err != nil {
		return response{Failure: err.Error()}
	}
	r := lib.run(req, libdevice)
	if r.Status != statusSuccess {
		r.Failure = "it returned " + lib.errorString(r.Status)
	}
	return r
}

func (lib *library) run(req *request, libdevice []byte) (r response) {
	// The library keeps state for each thread, and may keep our buffers until the end.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var pins runtime.Pinner
	defer pins.Unpin()
	terminated := func(b []byte) *byte {
		first := &append(b[:len(b):len(b)], 0)[0]
		pins.Pin(first)
		return first
	}
	options := make([]*byte, len(req.Options))
	for i, option := range req.Options {
		options[i] = terminated([]byte(option))
	}

	var p program
	if r.Status = lib.create(&p); r.Status != statusSuccess {
		return r
	}
	defer lib.destroy(&p)
	r.Status = lib.add(p, terminated(req.IR), uintptr(len(req.IR)), "module")
	for i, module := range req.Modules {
		if r.Status == statusSuccess {
			r.Status = lib.add(p, terminated(module), uintptr(len(module)), fmt.Sprint("module", i+1))
		}
	}
	for i, library := range req.Libraries {
		if r.Status == statusSuccess {
			r.Status = lib.addLazily(p, terminated(library), uintptr(len(library)), fmt.Sprint("library", i+1))
		}
	}
	if r.Status == statusSuccess && libdevice != nil {
		r.Status = lib.addLazily(p, terminated(libdevice), uintptr(len(libdevice)), "libdevice")
	}
	if r.Status == statusSuccess {
		r.Status = lib.compile(p, int32(len(options)), &options[0])
	}
	if r.Status == statusSuccess {
		r.Output, r.Status = fetch(p, lib.resultSize, lib.result)
	}
	r.Log, _ = fetch(p, lib.logSize, lib.log)
	if r.Log = strings.TrimRight(r.Log, "\x00"); !req.Binary {
		r.Output = strings.TrimRight(r.Output, "\x00")
	}
	return r
}

// fetch reads a buffer from the library.
func fetch(p program, sizeOf func(program, *uintptr) status, get func(program, *byte) status) (string, status) {
	var size uintptr
	if s := sizeOf(p, &size); s != statusSuccess {
		return "", s
	}
	buffer := make([]byte, size+1)
	s := get(p, &buffer[0])
	return string(buffer[:size]), s
}
