package cuda_test

import (
	"fmt"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/cuda"
)

// One test covers a missing driver, a missing GPU and a number that is too high.
func ExampleOpen_noDevice() {
	_, err := cuda.Open(1000)
	if errors.Is(err, device.ErrNoDevice) {
		fmt.Println("working on the CPU instead")
	}
	// Output: working on the CPU instead
}
