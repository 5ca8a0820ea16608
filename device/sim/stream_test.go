package sim_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/kernel"
)

// A script's words are calls, on the streams a and b or the default one. Those with a ! return a fault.
func TestAFaultReachesTheWaitsForItsLaunch(t *testing.T) {
	for _, script := range []string{
		"bad.a good.b wait.b wait.a! wait.a download",
		"bad.a good.a bad.a wait.a! good.a wait.a",
		"bad.a bad.b wait.b! wait.a!",
		"bad.a bad.b device! device",
		"bad.a download! download good.a wait.a!",
		"bad.a free! wait.a!",
		"bad.a device! wait.a!",
		"bad.a device! good.a wait.a! wait.a",
		"bad.a record.a event! good.a wait.a",
		"bad.a record.a follow.b wait.b! record.a follow.b wait.b wait.a!",
		"bad.a record.a follow.b record.b event! record.b event record.a event wait.a!",
		"bad.a record.a follow.b wait.a! good.b wait.b!",
		"bad.a record. event! record.a event!",
		"bad. good.a download! good.a wait.a!",
		"bad.a close.a free! download!",
		"bad.a good. wait.a! download",
		"bad. wait.a good.a wait.a! download! good.a wait.a",
		"record.a bad.a event wait.a!",
		"bad.a record.b event wait.a!",
		"bad.a record.a wait.a! event! record.a event",
		"bad.a record. since! wait.a!",
		"bad. record. since! device",
		"bad.a record.a bad.a event! good.a wait.a!",
		"bad.a record.a follow.b good.b wait.b! wait.a!",
		"bad.a close.a wait.b close!",
	} {
		dev := open(t, sim.Options{})
		count := load(t, dev, func(k *kernel.Builder, p args) { p.Data.AtomicAdd(either(k, p, 1, 0), k.I32(1)) })
		total, spare := must.Get(device.Alloc[int32](dev, 1)), must.Get(device.Alloc[int32](dev, 1))
		streams := map[string]*device.Stream{"a": must.Get(dev.NewStream()), "b": must.Get(dev.NewStream())}
		start, event := must.Get(dev.NewEvent()), must.Get(dev.NewEvent())
		must.Succeed(t, start.Record(nil))
		for i, word := range strings.Fields(script) {
			word, fails := strings.CutSuffix(word, "!")
			call, name, _ := strings.Cut(word, ".")
			config := shape(1, 1)
			config.Stream = streams[name]
			err := map[string]func() error{
				"good":     func() error { return count.Launch(config, total, false) },
				"bad":      func() error { return count.Launch(config, total, true) },
				"record":   func() error { return event.Record(config.Stream) },
				"follow":   func() error { return config.Stream.Wait(event) },
				"since":    func() error { return must.ErrOf(event.Since(start)) },
				"download": func() error { return must.ErrOf(total.Download()) },
				"close":    map[bool]func() error{true: dev.Close, false: config.Stream.Close}[name == ""],
				"wait":     config.Stream.Synchronize, "event": event.Synchronize, "device": dev.Synchronize, "free": spare.Free,
			}[call]()
			if fails && ruleOf(err) != "out-of-bounds" || !fails && err != nil {
				t.Errorf("%s: call %d gives %v", script, i+1, err)
			}
		}
		if got, err := total.Download(); !errors.Is(err, device.ErrClosed) && (err != nil || int(got[0]) != strings.Count(script, "good")) {
			t.Errorf("%s: %v launches ran: %v", script, got, err)
		}
	}
}

func TestClosingIsConcurrentWithARecording(t *testing.T) {
	dev, began, ended := open(t, sim.Options{}), make(chan struct{}), make(chan error)
	for range 1000 { // which take a while to close
		must.Get(dev.NewEvent())
	}
	go func() {
		ended <- must.ErrOf(dev.NewGraph(func(*device.Stream) error {
			for close(began); must.ErrOf(dev.FreeMemory()) == nil; {
				runtime.Gosched()
			}
			return nil
		}))
	}()
	<-began
	if must.Succeed(t, dev.Close()); !errors.Is(<-ended, device.ErrClosed) {
		t.Error("a graph was made on a closed device")
	}
}
