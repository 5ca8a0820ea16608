// Package cudriver binds the CUDA driver library, without cgo. The library is
// loaded by the first call that needs it. Constants and symbol names are those of
// cuda.h.
package cudriver

import (
	"strings"
	"sync"

	"github.com/ebitengine/purego"
	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/dynlib"
)

// ErrNoDriver is wrapped by the error for a driver library that cannot be loaded.
var ErrNoDriver = errors.New("the NVIDIA driver was not found")

// function is an entry point of the library.
type function uint8

const (
	cuInit function = iota
	cuDriverGetVersion
	cuGetErrorName
	cuGetErrorString
	cuDeviceGetCount
	cuDeviceGet
	cuDeviceGetName
	cuDeviceTotalMem
	cuDeviceGetAttribute
	cuDevicePrimaryCtxRetain
	cuDevicePrimaryCtxRelease
	cuCtxPushCurrent
	cuCtxPopCurrent
	cuCtxSynchronize
	cuMemGetInfo
	cuMemAlloc
	cuMemFree
	cuMemsetD8
	cuMemcpyHtoD
	cuMemcpyDtoH
	cuMemcpyDtoD
	cuModuleLoadDataEx
	cuModuleUnload
	cuLinkCreate
	cuLinkAddData
	cuLinkComplete
	cuLinkDestroy
	cuModuleGetFunction
	cuModuleGetGlobal
	cuFuncGetAttribute
	cuFuncSetAttribute
	cuOccupancyMaxActiveBlocksPerMultiprocessor
	cuOccupancyMaxPotentialBlockSize
	cuLaunchKernel
	cuStreamCreate
	cuStreamDestroy
	cuStreamSynchronize
	cuStreamWaitEvent
	cuEventCreate
	cuEventDestroy
	cuEventRecord
	cuEventSynchronize
	cuEventElapsedTime

	// The rest are sure to be there only from CUDA 12.
	cuLaunchKernelEx
	cuTensorMapEncodeTiled
	cuFuncGetParamInfo // from 12.4
	functionCount

	firstOptional = cuLaunchKernelEx
)

var symbols = [functionCount]string{
	cuInit:                    "cuInit",
	cuDriverGetVersion:        "cuDriverGetVersion",
	cuGetErrorName:            "cuGetErrorName",
	cuGetErrorString:          "cuGetErrorString",
	cuDeviceGetCount:          "cuDeviceGetCount",
	cuDeviceGet:               "cuDeviceGet",
	cuDeviceGetName:           "cuDeviceGetName",
	cuDeviceTotalMem:          "cuDeviceTotalMem_v2",
	cuDeviceGetAttribute:      "cuDeviceGetAttribute",
	cuDevicePrimaryCtxRetain:  "cuDevicePrimaryCtxRetain",
	cuDevicePrimaryCtxRelease: "cuDevicePrimaryCtxRelease_v2",
	cuCtxPushCurrent:          "cuCtxPushCurrent_v2",
	cuCtxPopCurrent:           "cuCtxPopCurrent_v2",
	cuCtxSynchronize:          "cuCtxSynchronize",
	cuMemGetInfo:              "cuMemGetInfo_v2",
	cuMemAlloc:                "cuMemAlloc_v2",
	cuMemFree:                 "cuMemFree_v2",
	cuMemsetD8:                "cuMemsetD8_v2",
	cuMemcpyHtoD:              "cuMemcpyHtoD_v2",
	cuMemcpyDtoH:              "cuMemcpyDtoH_v2",
	cuMemcpyDtoD:              "cuMemcpyDtoD_v2",
	cuModuleLoadDataEx:        "cuModuleLoadDataEx",
	cuLinkCreate:              "cuLinkCreate_v2",
	cuLinkAddData:             "cuLinkAddData_v2",
	cuLinkComplete:            "cuLinkComplete",
	cuLinkDestroy:             "cuLinkDestroy",
	cuFuncGetParamInfo:        "cuFuncGetParamInfo",
	cuModuleUnload:            "cuModuleUnload",
	cuModuleGetFunction:       "cuModuleGetFunction",
	cuModuleGetGlobal:         "cuModuleGetGlobal_v2",
	cuFuncGetAttribute:        "cuFuncGetAttribute",
	cuFuncSetAttribute:        "cuFuncSetAttribute",
	cuLaunchKernel:            "cuLaunchKernel",
	cuLaunchKernelEx:          "cuLaunchKernelEx",
	cuStreamCreate:            "cuStreamCreate",
	cuStreamDestroy:           "cuStreamDestroy_v2",
	cuStreamSynchronize:       "cuStreamSynchronize",
	cuStreamWaitEvent:         "cuStreamWaitEvent",
	cuEventCreate:             "cuEventCreate",
	cuEventDestroy:            "cuEventDestroy_v2",
	cuEventRecord:             "cuEventRecord",
	cuEventSynchronize:        "cuEventSynchronize",
	cuEventElapsedTime:        "cuEventElapsedTime", // older drivers lack _v2
	cuTensorMapEncodeTiled:    "cuTensorMapEncodeTiled",

	cuOccupancyMaxActiveBlocksPerMultiprocessor: "cuOccupancyMaxActiveBlocksPerMultiprocessor",
	cuOccupancyMaxPotentialBlockSize:            "cuOccupancyMaxPotentialBlockSize",
}

// addresses is written once, by load.
var addresses [functionCount]uintptr

// load opens the library for the life of the process.
var load = sync.OnceValue(func() error {
	var failures []string
	for _, path := range libraryPaths() {
		library, err := openLibrary(path)
		if err == nil {
			return bind(library, path)
		}
		failures = append(failures, err.Error())
	}
	return errors.WithStack(&missingDriver{failures[0]})
})

// missingDriver holds the loader's words about the usual name of the library.
type missingDriver struct{ reason string }

func (e *missingDriver) Unwrap() error { return ErrNoDriver }
func (e *missingDriver) Error() string {
	return ErrNoDriver.Error() + " (" + strings.TrimSpace(e.reason) +
		"); install it, or in a container pass the GPU in, as with docker run --gpus all"
}

func bind(library uintptr, path string) error {
	for f, symbol := range &symbols {
		address, err := dynlib.Symbol(library, symbol)
		if err != nil && function(f) >= firstOptional {
			continue
		}
		if err != nil {
			return errors.Errorf("the NVIDIA driver is too old: %s lacks %s; install one for CUDA 11 or later", path, symbol)
		}
		addresses[f] = address
	}
	return nil
}

// present returns an error if f is optional and the loaded driver lacks it.
func (f function) present() error {
	if addresses[f] == 0 {
		return errors.Errorf("the NVIDIA driver is too old: it lacks %s; install one for CUDA 12 or later", symbols[f])
	}
	return nil
}

// call calls f. A Go pointer must be converted to uintptr in the argument list
// itself: the directive then keeps its target on the heap and alive for the call.
//
//go:uintptrescapes
func (f function) call(args ...uintptr) error {
	r, _, _ := purego.SyscallN(addresses[f], args...)
	if result := Result(r); result != 0 {
		return result
	}
	return nil
}
