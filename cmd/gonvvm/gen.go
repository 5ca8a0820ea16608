package main

import (
	"cmp"
	"go/token"
	"os"
	"path/filepath"

	"github.com/pkg/errors"
	"github.com/spf13/cobra"

	"github.com/gonvvm/gonvvm/gen"
	"github.com/gonvvm/gonvvm/internal/base/wholefile"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// genJob is the flags of one run of gonvvm gen.
type genJob struct {
	options gen.Options
	out     output
	check   bool
}

func genCommand() *cobra.Command {
	var job genJob
	cmd := &cobra.Command{
		Use:   "gen FILE --package NAME -o OUT.go",
		Short: "Write a Go file with compiled kernels and typed launch methods",
		Long: `Compile a module and write a Go file that embeds it, with a loader, a typed method
to launch each kernel, and one to reach each variable. A program built with the file
needs only the driver at run time. If it is written into the package of a .go source, its
methods take the types that the source declares.

A file that gonvvm did not generate is never replaced. --check needs no back end.`,
		Example: `  //go:generate go tool gonvvm gen blur.ll --arch sm_80 -o blur_gen.go
  //go:generate go tool gonvvm gen sum.go.tmpl --set T=float32 --set T=int32 -o sum_gen.go
  gonvvm gen blur.ll --package filters --arch sm_80,sm_90a,sm_120 --format ptx,cubin -o blur_gen.go
  gonvvm gen blur.ll --package filters --arch sm_80 -o blur_gen.go --check`,
		Args: cobra.MatchAll(oneFile, job.checkUsage),
		RunE: work(func(cmd *cobra.Command, args []string) error {
			in := newInputs(cmd, output{}) // package gen replaces only its own files
			m, err := in.load(args[0])
			if err != nil {
				return in.explain(err)
			}
			job.options.Compile.Link, err = in.libraries()
			if err = cmp.Or(err, in.checkDataIsUsed()); err != nil {
				return in.explain(err)
			}
			job.options.Warn = in.show
			job.options.SourceTypes = !job.toStream() && in.allInPackage(filepath.Dir(job.out.path), job.packageName())
			return in.explain(job.run(cmd, m))
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&job.options.Package, "package", "", "the `name` of the Go package (default $GOPACKAGE, which go generate sets)")
	flags.StringVar(&job.options.Prefix, "prefix", "", "the `word` in every declared name (default from the output's name: Blur for blur_gen.go)")
	flags.BoolVar(&job.check, "check", false, "write nothing, and fail if the output is missing, stale or edited")
	flags.TextVar(&job.options.Compile.Format, "format", nvptx.PTX, "the `forms` to embed for each target: ptx, cubin or ptx,cubin")
	(*archList)(&job.options.Archs).flag(cmd, target.Default.String())
	compileFlags(cmd, &job.options.Compile)
	inputFlags(cmd)
	job.out.flag(cmd)
	return cmd
}

func (j *genJob) toStream() bool { return j.out.isStandard() || wholefile.IsDescriptor(j.out.path) }

func (j *genJob) packageName() string { return cmp.Or(j.options.Package, os.Getenv("GOPACKAGE")) }

func (j *genJob) checkUsage(cmd *cobra.Command, _ []string) error {
	switch pkg, prefix := j.packageName(), j.options.Prefix; {
	case pkg == "":
		return errors.New("name the Go package with --package, or run under go generate")
	case pkg == "_" || !token.IsIdentifier(pkg):
		return errors.Errorf("--package %q cannot name a Go package; use a name such as kernels", pkg)
	case prefix != "" && !token.IsIdentifier(prefix):
		return errors.Errorf("--prefix %q is not a Go identifier; use one such as Blur", prefix)
	case j.check && j.toStream():
		return errors.New("name the file to check with -o")
	}
	return j.out.checkName(cmd, goForm)
}

func (j *genJob) run(cmd *cobra.Command, m *ir.Module) error {
	switch {
	case j.check:
		err := gen.Check(j.out.path, m, j.options)
		if errors.Is(err, gen.ErrStale) {
			return errors.Errorf("%v, or this command again without --check", err)
		}
		return err
	case j.toStream():
		text, err := gen.Source(cmd.Context(), m, j.options)
		if err != nil {
			return err
		}
		return j.out.write(cmd, string(text))
	}
	return gen.Write(cmd.Context(), j.out.path, m, j.options)
}
