package cache

import (
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// An entry is a checksum, the length of the output, the output and the log. The
// checksum covers the key too, so a file under a wrong name is a miss.
const (
	sumBytes    = len(Key{})
	headerBytes = sumBytes + 8
)

const (
	lockSuffix = ".lock"
	// The tally has one byte for each block in use. Appending is atomic, so all
	// processes count together, and none lists the folder until it is full.
	tallyName = "gonvvm.tally"
	block     = 4 << 10
)

func blocks(size int64) int64 { return max(1, (size+block-1)/block) }

func (c *Cache) read(k Key) (Entry, bool) {
	path := c.path(k)
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > c.Limit {
		return Entry{}, false
	}
	data, err := os.ReadFile(path)
	if err != nil || len(data) < headerBytes || Key(data[:sumBytes]) != k.Bytes(data[sumBytes:]) {
		return Entry{}, false
	}
	n, rest := binary.LittleEndian.Uint64(data[sumBytes:]), string(data[headerBytes:])
	if n > uint64(len(rest)) {
		return Entry{}, false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // the least recently used go first
	return Entry{rest[:n], rest[n:]}, true
}

func (c *Cache) write(k Key, e Entry) {
	data := binary.LittleEndian.AppendUint64(make([]byte, sumBytes), uint64(len(e.Output)))
	data = append(append(data, e.Output...), e.Log...)
	sum := k.Bytes(data[sumBytes:])
	copy(data, sum[:])
	if int64(len(data)) > c.Limit/2 {
		return
	}
	// Counting comes first, so that what a killed process leaves is counted.
	before, after, err := c.count(blocks(int64(len(data))))
	if err != nil {
		return
	}
	temporary := c.path(k) + "." + rand.Text() + ".tmp"
	if os.WriteFile(temporary, data, 0o644) != nil || os.Rename(temporary, c.path(k)) != nil {
		_ = os.Remove(temporary) // or else a trim will
	}
	if before == 0 || after*block > c.Limit { // a new tally knows nothing of what is there
		c.trim()
	}
}

func (c *Cache) count(n int64) (before, after int64, err error) {
	f, err := os.OpenFile(filepath.Join(c.Dir, tallyName), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return 0, 0, err
	}
	_, writeErr := f.Write(make([]byte, n))
	info, statErr := f.Stat()
	if err := cmp.Or(writeErr, statErr, f.Close()); err != nil {
		return 0, 0, err
	}
	return info.Size() - n, info.Size(), nil
}

// trim removes the oldest files until a quarter of the cache is free. It touches
// only names of its own making, since the folder may hold others.
func (c *Cache) trim() {
	tally := filepath.Join(c.Dir, tallyName)
	lock := flock.New(tally + lockSuffix)
	if held, err := lock.TryLock(); !held && err == nil {
		return // another process is at it
	}
	defer func() { _ = lock.Unlock() }()
	counted := sizeOf(tally)

	list, _ := os.ReadDir(c.Dir)
	var files []fs.FileInfo
	var used int64
	for _, item := range list {
		stem, _, _ := strings.Cut(item.Name(), ".")
		if key, err := hex.DecodeString(stem); err != nil || len(key) != sumBytes || !isOurSuffix(item.Name()[len(stem):]) {
			continue
		}
		if info, err := item.Info(); err == nil {
			files, used = append(files, info), used+blocks(info.Size())
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, f := range files {
		if used*block <= c.Limit/4*3 {
			break
		}
		if os.Remove(filepath.Join(c.Dir, f.Name())) == nil {
			used -= blocks(f.Size())
		}
	}
	_ = os.Truncate(tally, used+max(0, sizeOf(tally)-counted)) // others have written meanwhile
}

func isOurSuffix(s string) bool { return s == "" || s == lockSuffix || strings.HasSuffix(s, ".tmp") }

func sizeOf(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}
