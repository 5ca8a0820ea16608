package device

import (
	"cmp"
	"time"

	"github.com/gonvvm/gonvvm/internal/device/driver"
)

// Time calls queue n times, waits for the work that it put in s, which may be nil, and returns
// the mean time of one call by the device's clock. Work that is shorter than its launch is
// timed as the launch.
func (d *Device) Time(s *Stream, n int, queue func() error) (mean time.Duration, err error) {
	if n < 1 || queue == nil {
		return 0, driver.Errorf(ErrArgument, "there is nothing to time; pass a function, and a count of at least 1")
	}
	var events [2]*Event
	for i := range events {
		if events[i], err = d.NewEvent(); err != nil {
			return 0, err
		}
		defer func() { err = cmp.Or(err, events[i].Close()) }()
	}
	err = events[0].Record(s)
	for i := 0; i < n && err == nil; i++ {
		err = queue()
	}
	if err = cmp.Or(err, events[1].Record(s)); err != nil {
		return 0, err
	}
	total, err := events[1].Since(events[0])
	return total / time.Duration(n), err
}
