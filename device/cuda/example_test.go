package cuda_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/cuda"
)

func ExampleOpen() {
	dev, err := cuda.Open(0) // the first GPU
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()
	fmt.Println(dev.Info().Name, dev.Info().Arch)
}

// ErrNoDevice covers a missing driver, a missing GPU and a number that is too high.
func ExampleOpen_noDevice() {
	_, err := cuda.Open(1000)
	if errors.Is(err, device.ErrNoDevice) {
		fmt.Println("working on the CPU instead")
	}
	// Output: working on the CPU instead
}
