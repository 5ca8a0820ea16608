package libnvvm

import (
	"testing"
	"time"
)

// SetMaxIdle changes how long children are kept, until the test ends.
func SetMaxIdle(t *testing.T, d time.Duration) {
	before := workers.maxIdle
	workers.maxIdle = d
	t.Cleanup(func() { workers.maxIdle = before })
}

// EmptyModule is the header that every module needs.
const EmptyModule = emptyModule
