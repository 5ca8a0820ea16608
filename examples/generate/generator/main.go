// Command generator compiles the example's kernels into physics_gen.go. It is run
// by go generate.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/gonvvm/gonvvm/examples/generate/internal/kernels"
	"github.com/gonvvm/gonvvm/gen"
)

func main() {
	if err := gen.Write(context.Background(), "physics_gen.go", kernels.Module(), kernels.Options); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
