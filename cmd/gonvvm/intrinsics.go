package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/pkg/errors"
	"github.com/spf13/cobra"

	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func intrinsicsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "intrinsics [PATTERN]",
		Short: "Search the catalogue of intrinsics and libdevice functions",
		Long: "List the entries whose names contain PATTERN, or match it if it has *, ? or [, in either case.\n" +
			"Each has its targets, its least PTX version, the back ends that compile it through gonvvm, and those\n" +
			"that know it natively. If nothing matches, the exit status is 1.",
		Example: `  gonvvm intrinsics shfl.sync
  gonvvm intrinsics 'mma.m16n8k16.*.f32'
  gonvvm intrinsics __nv_erf --json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 {
				return errors.New("give one pattern, in quotes if it has *, ? or [")
			}
			_, err := path.Match(strings.Join(args, ""), "")
			return errors.Wrapf(err, "%q", strings.Join(args, ""))
		},
		RunE: work(func(cmd *cobra.Command, args []string) error {
			pattern := strings.Join(args, "")
			found, write := searchCatalogue(pattern), writeEntryTable
			if asJSON {
				write = writeEntryJSON
			}
			if err := write(cmd.OutOrStdout(), found); err != nil || len(found) > 0 {
				return err
			}
			if near := typecheck.NearestIntrinsics(strings.Trim(pattern, "*"), 3); len(near) > 0 {
				return errors.Errorf("no entry matches %q; the nearest are %s", pattern, strings.Join(near, ", "))
			}
			return errors.Errorf("no entry matches %q; try a shorter part of the name", pattern)
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "write the entries as a JSON array")
	return cmd
}

// searchCatalogue lets a glob leave off the prefixes of a name.
func searchCatalogue(pattern string) (found []*intrinsics.Intrinsic) {
	lower := strings.ToLower(pattern)
	for in := range intrinsics.All() {
		name := strings.ToLower(in.Name)
		matches := strings.Contains(name, lower)
		for _, prefix := range []string{"", "__nv_", "llvm.", "nvvm.", "read.ptx.", "sreg."} {
			name = strings.TrimPrefix(name, prefix)
			if ok, _ := path.Match(lower, name); ok { // the pattern has been checked
				matches = true
			}
		}
		if matches {
			found = append(found, in)
		}
	}
	if in, ok := intrinsics.Lookup(pattern); ok && len(found) == 0 { // a name with the suffixes of an overload
		found = append(found, in)
	}
	return found
}

func targetsOf(in *intrinsics.Intrinsic) (catalog.Set, error) {
	return catalog.SetOf(func(arch target.Arch) target.PTX {
		least, _ := in.On(arch)
		return least
	})
}

func writeEntryTable(out io.Writer, entries []*intrinsics.Intrinsic) error {
	if len(entries) == 0 {
		return nil
	}
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "NAME\tTARGETS\tPTX\tBACK ENDS\tNATIVE IN\tSIGNATURE")
	for _, in := range entries {
		targets, err := targetsOf(in)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%v\t%v\t%s\n", in.Name, targets.Describe(), cmp.Or(in.MinPTX.String(), "-"), in.Backends, in.Native, in.Signature())
	}
	return errors.WithStack(w.Flush())
}

func writeEntryJSON(out io.Writer, entries []*intrinsics.Intrinsic) error {
	type record struct {
		Name      string        `json:"name"`
		Signature string        `json:"signature"`
		Effects   []string      `json:"effects"`
		MinArch   target.Arch   `json:"min_arch"`
		MinPTX    target.PTX    `json:"min_ptx"`
		Targets   []target.Arch `json:"targets"`
		Backends  []string      `json:"backends"`
		Native    []string      `json:"native"`
	}
	records := make([]record, len(entries))
	for i, in := range entries {
		targets := slices.DeleteFunc(target.All(), func(arch target.Arch) bool {
			_, ok := in.On(arch)
			return !ok
		})
		records[i] = record{in.Name, in.Signature(), members(in.Effects), in.MinArch, in.MinPTX, targets, members(in.Backends), members(in.Native)}
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return errors.WithStack(encoder.Encode(records))
}

// members names each bit of a set.
func members[S interface {
	~uint16
	fmt.Stringer
}](set S) []string {
	names := []string{}
	for bit := S(1); bit != 0; bit <<= 1 {
		if set&bit != 0 {
			names = append(names, bit.String())
		}
	}
	return names
}
