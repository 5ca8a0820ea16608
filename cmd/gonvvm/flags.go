package main

import (
	"slices"
	"strings"

	"github.com/pkg/errors"
	"github.com/spf13/cobra"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify"
)

func archFlag(cmd *cobra.Command, arch *target.Arch, fallback string) {
	cmd.Flags().TextVar(arch, "arch", *arch, "the `target`, such as sm_80 or 9.0a (default "+fallback+")")
}

// archList is the targets of a flag that takes commas and can be repeated.
type archList []target.Arch

func (l *archList) flag(cmd *cobra.Command, fallback string) {
	cmd.Flags().Var(l, "arch", "the `targets`, such as sm_80,sm_90a (default "+fallback+")")
}

func (*archList) String() string { return "" }
func (*archList) Type() string   { return "targets" }

func (l *archList) Set(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		arch, err := target.Parse(strings.TrimSpace(name))
		if err != nil {
			return err
		}
		if !slices.Contains(*l, arch) {
			*l = append(*l, arch)
		}
	}
	return nil
}

// disableFlag also makes a wrong rule name an error of usage.
func disableFlag(cmd *cobra.Command, rules *[]string) {
	cmd.Flags().StringSliceVar(rules, "disable", nil, "switch off these `rules`; gonvvm verify --rules lists them")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		_, err := verify.Module(ir.NewModule(), verify.Options{DisableRules: *rules})
		return err
	}
}

func oneFile(_ *cobra.Command, args []string) error {
	if len(args) != 1 {
		return errors.Errorf("name one file, or - for standard input; there are %d", len(args))
	}
	return nil
}
