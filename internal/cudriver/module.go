package cudriver

import (
	"strings"
	"unsafe"
)

// Module is a CUmodule.
type Module uintptr

// Kernel is a CUfunction.
type Kernel uintptr

// KernelAttribute is a CUfunction_attribute.
type KernelAttribute uintptr

// The attributes of a kernel.
const (
	MaxThreadsPerBlock     KernelAttribute = 0
	SharedBytes            KernelAttribute = 1
	LocalBytes             KernelAttribute = 3
	Registers              KernelAttribute = 4
	MaxDynamicSharedBytes  KernelAttribute = 8
	NonPortableClusterSize KernelAttribute = 14
)

// Load compiles and loads PTX. If that fails, log holds the compiler's errors. Only
// with lineInfo does the compiled code keep the PTX's map to the source.
func (c Context) Load(ptx string, lineInfo bool) (m Module, log string, err error) {
	buffer := make([]byte, 16<<10)
	options := [...]int32{5, 6, 13} // CU_JIT_ERROR_LOG_BUFFER, _ERROR_LOG_BUFFER_SIZE_BYTES, _GENERATE_LINE_INFO
	values := struct {
		buffer         *byte
		size, lineInfo uintptr
	}{buffer: &buffer[0], size: uintptr(len(buffer))}
	if lineInfo {
		values.lineInfo = 1
	}
	err = c.call(cuModuleLoadDataEx, uintptr(unsafe.Pointer(&m)), uintptr(unsafe.Pointer(cString(ptx))),
		uintptr(len(options)), uintptr(unsafe.Pointer(&options)), uintptr(unsafe.Pointer(&values)))
	return m, strings.TrimSpace(goString(buffer)), err
}

// Unload frees m, which must not be running.
func (c Context) Unload(m Module) error { return c.call(cuModuleUnload, uintptr(m)) }

// Variable returns the place of a variable of m.
func (c Context) Variable(m Module, name string) (address uint64, size int, err error) {
	err = c.call(cuModuleGetGlobal, uintptr(unsafe.Pointer(&address)), uintptr(unsafe.Pointer(&size)),
		uintptr(m), uintptr(unsafe.Pointer(cString(name))))
	return address, size, err
}

// Kernel returns an entry point of m.
func (c Context) Kernel(m Module, name string) (k Kernel, err error) {
	err = c.call(cuModuleGetFunction, uintptr(unsafe.Pointer(&k)), uintptr(m), uintptr(unsafe.Pointer(cString(name))))
	return k, err
}

// Attribute returns an attribute of k.
func (c Context) Attribute(k Kernel, a KernelAttribute) (int, error) {
	var value int32
	err := c.call(cuFuncGetAttribute, uintptr(unsafe.Pointer(&value)), uintptr(a), uintptr(k))
	return int(value), err
}

// SetAttribute changes an attribute of k.
func (c Context) SetAttribute(k Kernel, a KernelAttribute, value int) error {
	return c.call(cuFuncSetAttribute, uintptr(k), uintptr(a), uintptr(value))
}

// Occupancy returns how many blocks of k one multiprocessor holds at once.
func (c Context) Occupancy(k Kernel, threads, shared int) (int, error) {
	var blocks int32
	err := c.call(cuOccupancyMaxActiveBlocksPerMultiprocessor,
		uintptr(unsafe.Pointer(&blocks)), uintptr(k), uintptr(threads), uintptr(shared))
	return int(blocks), err
}

// BestBlock returns a number of threads per block that gives k its highest occupancy.
func (c Context) BestBlock(k Kernel, shared int) (int, error) {
	var blocks, threads int32
	err := c.call(cuOccupancyMaxPotentialBlockSize,
		uintptr(unsafe.Pointer(&blocks)), uintptr(unsafe.Pointer(&threads)), uintptr(k), 0, uintptr(shared), 0)
	return int(threads), err
}
