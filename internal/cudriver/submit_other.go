//go:build !linux || !amd64

package cudriver

// submit makes the frame's context current, and calls fn with its arguments. C ignores
// those that fn does not take.
func (f *launchFrame) submit(fn function) error {
	return Context{}.callWith(f.context[:], fn, f.args[:])
}
