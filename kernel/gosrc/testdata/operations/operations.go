// Package operations holds kernels that use package gpu. Each file is compiled by itself.
package operations

import "embed"

// Source is this package.
//
//go:embed *.go
var Source embed.FS
