// Package wrap makes a [device.Device] of an implementation, which users have no way to do.
package wrap

import (
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/driver"
)

// Device returns the device that checks each call and passes it on to impl.
func Device(impl driver.Device) *device.Device { return driver.Wrap(impl).(*device.Device) }
