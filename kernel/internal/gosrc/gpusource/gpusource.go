// Package gpusource carries the text of package gpu to the compiler, which cannot
// embed the files of another folder.
package gpusource

import "io/fs"

// Files is set when package gpu is initialised.
var Files fs.FS
