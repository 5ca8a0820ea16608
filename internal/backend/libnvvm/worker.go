package libnvvm

import (
	"context"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/backend/proc"
)

// worker is the parent's side of a child. One goroutine uses it at a time.
type worker struct {
	cmd     *exec.Cmd
	encoder *gob.Encoder
	decoder *gob.Decoder
	output  proc.Log
	kill    context.CancelFunc
	gone    chan struct{} // closed once the process has been waited for
	reaper  *time.Timer   // runs while the worker is idle
}

func startWorker() (*worker, error) {
	self, err := proc.Self()
	if err != nil {
		return nil, err
	}
	childIn, requests, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	responses, childOut, err := os.Pipe()
	if err != nil {
		proc.Close(childIn, requests)
		return nil, err
	}
	defer proc.Close(childIn, childOut)

	life, kill := context.WithCancel(context.Background())
	cmd := proc.Command(life, self)
	w := &worker{cmd: cmd, encoder: gob.NewEncoder(requests), decoder: gob.NewDecoder(responses), kill: kill, gone: make(chan struct{})}
	cmd.Args = []string{fmt.Sprintf(childFormat, proc.Inherit(cmd, childIn), proc.Inherit(cmd, childOut))}
	cmd.Env = append(os.Environ(), "GOTRACEBACK=none") // a crash in C needs no goroutine dump and no core file
	cmd.Stdout, cmd.Stderr = &w.output, &w.output
	if err := cmd.Start(); err != nil {
		kill()
		proc.Close(requests, responses)
		return nil, err
	}
	go func() {
		_ = cmd.Wait() // cmd.ProcessState tells how it ended
		proc.Close(requests, responses)
		close(w.gone)
	}()
	return w, nil
}

// stop ends the process and waits until it is gone.
func (w *worker) stop() {
	w.kill()
	<-w.gone
}

// serve has the child compile. begun reports whether it took up the request.
// Unless reusable is set the child is gone, and the log holds all that it wrote.
func (w *worker) serve(ctx context.Context, req *request) (r response, begun, reusable bool, err error) {
	w.output.Reset()
	disarm := context.AfterFunc(ctx, w.kill)
	if err = w.encoder.Encode(req); err == nil {
		err = w.decoder.Decode(new(response))
	}
	if begun = err == nil; begun {
		err = w.decoder.Decode(&r)
	}
	// A library that has failed is not trusted again, unless it never got to work.
	if disarm() && err == nil && (r.Failure == "" || r.Status == statusInvalidOption) {
		return r, true, true, nil
	}
	w.stop()
	r.Log += w.output.String()
	switch {
	case err == nil:
	case ctx.Err() != nil:
		err = errors.WithStack(ctx.Err())
	case begun:
		err = fmt.Errorf("it crashed or ended its process (%w)", &exec.ExitError{ProcessState: w.cmd.ProcessState})
	default:
		err = fmt.Errorf("the second copy of this program that should run it ended while starting (%w)", &exec.ExitError{ProcessState: w.cmd.ProcessState})
	}
	return r, begun, false, err
}
