// Package cache keeps the results of compilers on disk.
//
// It is never the reason for a failure or a wrong result. An entry appears by a
// rename and carries a checksum, so a cut-off or damaged one is a miss; and when the
// disk is full or read-only, the work is done and not kept.
package cache

import (
	"cmp"
	"context"
	"encoding/hex"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/pkg/errors"
)

// The variables that set the defaults.
const (
	DirVariable  = "GONVVM_CACHE"
	SizeVariable = "GONVVM_CACHE_MB"
)

// Off stands for a folder and switches the cache off. Its case does not matter.
const Off = "off"

const defaultMB = 512

// Cache is a folder of entries. A nil Cache keeps nothing.
type Cache struct {
	Dir   string
	Limit int64 // in bytes
}

// Entry is what a compiler wrote.
type Entry struct{ Output, Log string }

// Open returns the cache in dir, or else the one that the environment names, or
// else the user's. It touches no file.
func Open(dir string) (*Cache, error) {
	if dir = cmp.Or(dir, os.Getenv(DirVariable)); dir == "" {
		dir = Off // for a user without a home
		if base, err := os.UserCacheDir(); err == nil {
			dir = filepath.Join(base, "gonvvm", "compiled")
		}
	}
	switch strings.ToLower(strings.TrimSpace(dir)) {
	case Off:
		return nil, nil
	case "", "0", "1", "false", "true", "no", "yes", "on", "none", "disable", "disabled":
		return nil, errors.Errorf("the cache is set to %q; set %s or the option to a folder, such as ./cache, or to %s", dir, DirVariable, Off)
	}
	size := cmp.Or(os.Getenv(SizeVariable), strconv.Itoa(defaultMB))
	mb, err := strconv.ParseUint(size, 10, 32)
	if err != nil || mb == 0 {
		return nil, errors.Errorf("%s is %q; set it to a number of megabytes, such as %d, or set %s=%s", SizeVariable, size, defaultMB, DirVariable, Off)
	}
	return &Cache{Dir: dir, Limit: int64(mb) << 20}, nil
}

// Do returns the entry under key, or else does the work and keeps its result unless
// it fails. Callers with one key, in any process, wait for the first of them. key
// is not called if the cache is off.
func (c *Cache) Do(ctx context.Context, key func() Key, work func() (Entry, error)) (Entry, error) {
	if c == nil {
		return work()
	}
	k := key()
	for {
		f, first := join(c.Dir, k)
		if first {
			defer f.land()
			e, err := c.fill(ctx, k, work)
			f.entry, f.ok = e, err == nil
			return e, err
		}
		select {
		case <-ctx.Done():
			return Entry{}, errors.WithStack(ctx.Err())
		case <-f.done:
		}
		if f.ok {
			return f.entry, nil
		}
		// The failure may be the first caller's own, such as its deadline.
	}
}

// patience bounds the wait for another process, which may have been suspended.
const patience = 30 * time.Second

func (c *Cache) fill(ctx context.Context, k Key, work func() (Entry, error)) (Entry, error) {
	if e, ok := c.read(k); ok {
		return e, nil
	}
	_ = os.MkdirAll(c.Dir, 0o700) // if it fails, so do the lock and the write
	wait, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	lock := flock.New(c.path(k) + lockSuffix)
	if held, _ := lock.TryLockContext(wait, 5*time.Millisecond); held {
		defer func() {
			_ = os.Remove(lock.Path()) // those who wait on it find the entry
			_ = lock.Unlock()
		}()
	}
	if e, ok := c.read(k); ok {
		return e, nil
	}
	if err := ctx.Err(); err != nil {
		return Entry{}, errors.WithStack(err)
	}
	e, err := work()
	if err == nil {
		c.write(k, e)
	}
	return e, err
}

func (c *Cache) path(k Key) string { return filepath.Join(c.Dir, hex.EncodeToString(k[:])) }

// flight is work under way in this process. It serves where the disk cannot.
type flight struct {
	id    flightID
	done  chan struct{}
	entry Entry
	ok    bool
}

type flightID struct {
	dir string
	key Key
}

var flights sync.Map // of flightID to *flight

func join(dir string, k Key) (f *flight, first bool) {
	mine := &flight{id: flightID{dir, k}, done: make(chan struct{})}
	known, found := flights.LoadOrStore(mine.id, mine)
	f, _ = known.(*flight)
	return f, !found
}

func (f *flight) land() {
	flights.Delete(f.id)
	close(f.done)
}
