package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify"
)

func irCommand() *cobra.Command {
	var options verify.Options
	var dialect ir.Dialect
	var out output
	cmd := &cobra.Command{
		Use:   "ir FILE",
		Short: "Print a module in a dialect that a set of back ends reads",
		Long: `Verify a module and print it, lowered, in one of three dialects:

  nvvm7    LLVM 7, typed pointers     libNVVM up to sm_90a
  typed    LLVM 14, typed pointers    llc 14 to 22; libNVVM from sm_100
  opaque   ptr                        llc 16 to 22; libNVVM from sm_100

The output depends on the file and the flags alone, never on what is installed.`,
		Example: `  gonvvm ir kernel.ll --dialect nvvm7 --arch sm_90
  clang -x cuda --cuda-device-only -S -emit-llvm -o - k.cu | gonvvm ir - --dialect typed`,
		Args: oneFile,
		RunE: work(func(cmd *cobra.Command, args []string) error {
			in := newInputs(cmd)
			m, err := in.load(args[0])
			if err != nil {
				return in.explain(err)
			}
			found, err := verify.Module(m, options)
			if err = cmp.Or(err, found.Err()); err != nil {
				return in.explain(err)
			}
			in.show(found)
			text, err := m.Text(cmp.Or(dialect, ir.Opaque), options.Arch)
			if err != nil {
				return in.explain(err)
			}
			return out.write(cmd, text)
		}),
	}
	cmd.Flags().TextVar(&dialect, "dialect", ir.Opaque, "the `dialect`: nvvm7, typed or opaque")
	archFlag(cmd, &options.Arch, target.Default.String())
	disableFlag(cmd, &options.Disable)
	inputFlags(cmd)
	out.flag(cmd)
	return cmd
}
