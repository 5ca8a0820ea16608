package gpu

import (
	"bufio"
	"context"
	_ "embed"
	"fmt"
	"io"
	"os/exec"
	"time"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/cmd/bench/measure"
)

//go:embed attention.py
var attentionScript string

// python is attention.py, while it runs. It ends with its input, and so with this process.
type python struct {
	requests io.Writer
	answers  *bufio.Reader
}

func startPython(ctx context.Context, log io.Writer) (*python, error) {
	command := exec.CommandContext(ctx, "python3", "-c", attentionScript)
	command.Stderr = log
	requests, err := command.StdinPipe()
	if err != nil {
		return nil, errors.WithStack(err)
	}
	answers, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	return &python{requests, bufio.NewReader(answers)}, errors.Wrap(err, "the baseline of attention needs python3 with PyTorch")
}

func (p *python) sample(request string, batch int) measure.Sample {
	return func() (time.Duration, error) {
		var milliseconds float64
		_, err := fmt.Fprintln(p.requests, request, batch)
		if err == nil {
			_, err = fmt.Fscanln(p.answers, &milliseconds)
		}
		return time.Duration(milliseconds * float64(time.Millisecond)), errors.Wrap(err, "the baseline of attention, which needs PyTorch with cuDNN")
	}
}
