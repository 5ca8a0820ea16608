package device

import "github.com/gonvvm/gonvvm/internal/device/driver"

// The kinds of error, for errors.Is. The error itself gives the details and a remedy.
var (
	// ErrNoDevice means that there is no driver, or no such GPU.
	ErrNoDevice = driver.ErrNoDevice
	// ErrClosed means that something was used after its Close or Free.
	ErrClosed = driver.ErrClosed
	// ErrNotFound means that a module has no kernel or variable of that name.
	ErrNotFound = driver.ErrNotFound
	// ErrArgument means that a value does not suit the kernel or function it was given to.
	ErrArgument = driver.ErrArgument
	// ErrConfig means that the grid, block or shared memory of a launch is impossible.
	ErrConfig = driver.ErrConfig
	// ErrProgram means that a program's PTX is invalid, or is not what its Interface says.
	ErrProgram = driver.ErrProgram
	// ErrPTXVersion means that a program's PTX is newer than the driver.
	ErrPTXVersion = driver.ErrPTXVersion
	// ErrArch means that a program is for an architecture that the device cannot run.
	ErrArch = driver.ErrArch
	// ErrOutOfMemory means that the device has too little free memory.
	ErrOutOfMemory = driver.ErrOutOfMemory
	// ErrFault means that a kernel failed as it ran, as by an illegal address. A later
	// call than the launch reports it. On a GPU every call then fails, until the
	// process is started again.
	ErrFault = driver.ErrFault
)
