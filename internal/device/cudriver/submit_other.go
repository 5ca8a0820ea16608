//go:build !linux || !amd64

package cudriver

// submit calls fn with the frame's arguments and context, as [Context.call] would. C ignores
// the arguments that fn does not take.
func (f *launchFrame) submit(fn function) error {
	return Context{}.callWith(f.context[:], fn, f.args[:])
}
