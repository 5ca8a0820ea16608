package cache

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Key names a piece of work by all that its result depends on. Each method returns
// the key with more added; the zero Key is ready.
type Key [sha256.Size]byte

// Bytes adds data.
func (k Key) Bytes(data ...[]byte) Key {
	for _, d := range data {
		k = k.add('d', d)
	}
	return k.add('e', nil) // so that items cannot move from one list to the next
}

// Text adds words, such as a command's arguments.
func (k Key) Text(words ...string) Key { return k.add('t', fmt.Appendf(nil, "%q", words)) }

// Tool adds the identity of programs and libraries that are too large to read each
// time: where each file really is, its size, and when it was written.
func (k Key) Tool(paths ...string) Key {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			path = identity(path, info)
		}
		k = k.add('f', []byte(path))
	}
	return k
}

// tools maps each path to the tool that it last led to, since resolving one asks the
// system about every folder on the way.
var tools sync.Map

type tool struct {
	fs.FileInfo
	identity string
}

func identity(path string, info fs.FileInfo) string {
	known, _ := tools.Load(path)
	if t, ok := known.(tool); ok && os.SameFile(t.FileInfo, info) && t.Size() == info.Size() && t.ModTime().Equal(info.ModTime()) {
		return t.identity
	}
	resolved, _ := filepath.EvalSymlinks(path) // empty if it has just gone
	t := tool{info, fmt.Sprint(cmp.Or(resolved, path), "\x00", info.Size(), info.ModTime().UnixNano())}
	tools.Store(path, t)
	return t.identity
}

// File adds the contents of a file. One that cannot be read counts as empty; the
// work will then fail, and failures are not kept.
func (k Key) File(path string) Key {
	var data []byte
	if path != "" {
		data, _ = os.ReadFile(path)
	}
	return k.Bytes(data)
}

func (k Key) add(kind byte, data []byte) (next Key) {
	h := sha256.New()
	h.Write(k[:])
	h.Write([]byte{kind})
	h.Write(data)
	h.Sum(next[:0])
	return next
}
