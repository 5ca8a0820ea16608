package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"

	"github.com/pkg/errors"
	"github.com/spf13/cobra"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify"
)

func verifyCommand() *cobra.Command {
	var options verify.Options
	var asJSON, listRules bool
	cmd := &cobra.Command{
		Use:   "verify FILE...",
		Short: "Report every error in modules, without a back end",
		Long:  "Report every error, with its rule, position, cause and remedy. Errors give exit status 1; warnings alone give 0.",
		Example: `  gonvvm verify kernels/*.ll --arch sm_80
  gonvvm verify kernels.go --json
  gonvvm verify kernel.ll --disable early-exit,alignment`,
		Args: func(_ *cobra.Command, args []string) error {
			if (len(args) == 0) != listRules {
				return errors.New("name some files, or - for standard input; or use --rules alone")
			}
			return nil
		},
		RunE: work(func(cmd *cobra.Command, args []string) error {
			if listRules {
				for _, r := range verify.Rules() {
					fmt.Fprintf(cmd.OutOrStdout(), "%s (%v)\n    %s\n", r.Name, r.Severity, r.Doc)
				}
				return nil
			}
			in := newInputs(cmd, output{})
			var all ir.Diagnostics
			for _, path := range args {
				all = append(all, verifyFile(in, path, options)...)
			}
			if !asJSON {
				in.show(all)
			} else if err := writeJSON(cmd, all); err != nil {
				return err
			}
			if all.Err() != nil {
				return errShown
			}
			return in.checkDataIsUsed()
		}),
	}
	archFlag(cmd, &options.Arch, target.Default.String())
	disableFlag(cmd, &options.DisableRules)
	inputFlags(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "write the errors to standard output as a JSON array")
	cmd.Flags().BoolVar(&listRules, "rules", false, "list the rules")
	return cmd
}

// verifyFile makes a diagnostic even of a file that cannot be read, so that the others are still checked.
func verifyFile(in *inputs, path string, options verify.Options) (found ir.Diagnostics) {
	m, err := in.load(path)
	if err == nil {
		found, err = verify.Module(m, options)
	}
	if err == nil || errors.As(err, &found) {
		return found
	}
	if cause := new(fs.PathError); errors.As(err, &cause) && cause.Path == path {
		err = cause.Err
	}
	return ir.Diagnostics{{Pos: ir.Pos{File: path}, Rule: "input", Message: err.Error(), Hint: "name a readable file of IR or Go source"}}
}

func writeJSON(cmd *cobra.Command, ds ir.Diagnostics) error {
	type frame struct {
		File     string `json:"file"`
		Line     int    `json:"line"`
		Column   int    `json:"column"`
		Function string `json:"function"`
	}
	type record struct {
		File     string  `json:"file"`
		Line     int     `json:"line"`
		Column   int     `json:"column"`
		Severity string  `json:"severity"`
		Rule     string  `json:"rule"`
		Message  string  `json:"message"`
		Hint     string  `json:"hint"`
		Rendered string  `json:"rendered,omitempty"`
		Source   []frame `json:"source,omitempty"`
	}
	records := make([]record, len(ds))
	for i, d := range ds {
		records[i] = record{d.Pos.File, d.Pos.Line, d.Pos.Column, d.Severity.String(), d.Rule, d.Message, d.Hint, d.Pos.Rendered, nil}
		for o := d.Origin; o != nil; o = cmp.Or(o.InlinedAt, o.ReachedFrom) {
			records[i].Source = append(records[i].Source, frame{o.Pos.File, o.Pos.Line, o.Pos.Column, o.Function})
		}
	}
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return errors.WithStack(encoder.Encode(records))
}
