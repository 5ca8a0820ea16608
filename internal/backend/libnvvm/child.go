package libnvvm

import (
	"encoding/gob"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/pkg/errors"
)

// A child is known by its argument 0: childName, then the descriptors of the pipes
// for requests and responses. Unlike a variable, that is not passed on to other
// processes; unlike a flag, it upsets no init function that runs before ours. The
// standard streams carry only noise and the library's last words.
const (
	childName   = "gonvvm-libnvvm:"
	childFormat = childName + "%d:%d"
)

// initCallers is the stack on which this package was initialised.
var initCallers [16]uintptr

func init() {
	runtime.Callers(0, initCallers[:])
	if len(os.Args) != 1 || !strings.HasPrefix(os.Args[0], childName) {
		return
	}
	var in, out uintptr
	if _, err := fmt.Sscanf(os.Args[0], childFormat, &in, &out); err == nil {
		serveParent(os.NewFile(in, "requests"), os.NewFile(out, "responses"))
	}
	os.Exit(1)
}

// serveParent answers each request twice: with an empty response when it takes it
// up, and then with the result. It compiles on the main thread, whose stack is the largest.
func serveParent(in, out *os.File) {
	requests := make(chan *request, 1)
	go func() {
		// This read is pending during a compile too, so even a hung child ends with
		// its parent, however that dies.
		for decoder := gob.NewDecoder(in); ; {
			req := new(request)
			if decoder.Decode(req) != nil {
				os.Exit(1)
			}
			requests <- req
		}
	}()
	encoder := gob.NewEncoder(out)
	for req := range requests {
		if encoder.Encode(response{}) != nil || encoder.Encode(req.serve()) != nil {
			return
		}
	}
}

// canStartChild fails if starting the executable again would not reach our init,
// but run somebody's main function.
var canStartChild = sync.OnceValue(func() error {
	var mode string
	if info, ok := debug.ReadBuildInfo(); ok {
		if i := slices.IndexFunc(info.Settings, func(s debug.BuildSetting) bool { return s.Key == "-buildmode" }); i >= 0 {
			mode = info.Settings[i].Value
		}
	}
	for frames, more := runtime.CallersFrames(initCallers[:]), true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); frame.Function == "plugin.open" {
			mode = "plugin"
		}
	}
	if mode == "c-shared" || mode == "c-archive" || mode == "plugin" {
		return errors.Errorf("it runs in a second copy of this program, which code built with -buildmode=%s cannot start; "+
			"set Options.InProcess, or use llc", mode)
	}
	return nil
})
