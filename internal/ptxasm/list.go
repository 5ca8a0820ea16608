package ptxasm

import (
	"fmt"
	"strings"
)

// List returns n operands of inline PTX, from the first on, in braces.
func List(first, n int) string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprint("$", first+i)
	}
	return "{" + strings.Join(names, ", ") + "}"
}
