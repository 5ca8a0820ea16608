package libnvvm

import (
	"strings"

	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
)

// flags are the options that avoid the library's bugs.
var flags = []struct {
	bug     *workaround.Workaround
	options string
}{
	{workaround.ReusedLocal, "-Xopt -reuse-lmem-very-long-live-range=0"},
	{workaround.StrictAliasing, "-Xopt -strict-aliasing=0"},
	{workaround.TrackedTripCount, "-Xopt -track-trip-count-more=0 -Xllc -track-trip-count-more=0"},
	{workaround.ExtendedDifference, "-Xllc -do-sign-ext-simplify=0"},
	{workaround.ExtendedCounter, "-Xllc -lsr-sxtopt=0"},
	{workaround.ExtendedOffset, "-Xllc -ignore-signed-32-bit-overflow=0"},
	{workaround.IndexSplit, "-Xopt -disable-loop-index-splitting"},
	{workaround.ReportedSplit, "-Xopt -pass-remarks=loop-index-split"},
}

func flagsFor(set workaround.Set) (options []string) {
	for _, f := range flags {
		if set.Has(f.bug) {
			options = append(options, strings.Fields(f.options)...)
		}
	}
	return options
}
