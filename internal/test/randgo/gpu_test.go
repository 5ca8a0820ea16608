package randgo_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/test/randgo"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/nvptx"
)

// A trap ends a process's use of the GPU, so each is run in a child, which this variable marks.
const childVariable = "GONVVM_RANDGO_CHILD"

// trapJob is the input of a child.
type trapJob struct {
	Seed    uint64
	Thread  int
	Program *nvptx.Program
}

const faulted = "the kernel has faulted"

func (tr trial) runOnGPU(t *testing.T, p *nvptx.Program, total *tally) {
	g := gputest.Load(t, p)
	defer g.Module.Close()
	g.Must(tr.Check(g.Device, g.Module, tr.want))
	for _, thread := range tr.panicking() {
		cmd := exec.CommandContext(t.Context(), must.Get(os.Executable()))
		cmd.Env, cmd.Stdin = append(os.Environ(), childVariable+"=1"), bytes.NewReader(must.Get(json.Marshal(trapJob{tr.Seed, thread, p})))
		output, err := cmd.CombinedOutput()
		place := regexp.MustCompile(fmt.Sprintf(`%s:%d\b`, regexp.QuoteMeta(randgo.FileName), tr.want[thread].Line))
		if err != nil || !bytes.Contains(output, []byte(faulted)) || !place.Match(output) {
			t.Errorf("got %q (%v), but %s", output, err, tr.describePanic(thread))
		}
	}
	total.add(fmt.Sprintf("%s through %s", g.Device.Info().Name, p.Compiler), len(tr.panicking()))
}

func TestMain(m *testing.M) {
	if os.Getenv(childVariable) == "" {
		os.Exit(m.Run())
	}
	err := runChild()
	if errors.Is(err, device.ErrFault) {
		fmt.Println(faulted)
	}
	fmt.Println(err)
}

func runChild() error {
	var job trapJob
	if err := json.NewDecoder(os.Stdin).Decode(&job); err != nil {
		return err
	}
	dev, err := openGPU()
	if err != nil {
		return err
	}
	m, err := dev.Load(job.Program)
	if err == nil {
		_, err = randgo.New(job.Seed).Run(dev, m, job.Thread)
	}
	return err
}
