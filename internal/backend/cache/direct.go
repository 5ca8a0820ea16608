package cache

import "os"

// Get returns the entry under k, for callers whose entries change and so cannot use [Cache.Do].
func (c *Cache) Get(k Key) (Entry, bool) {
	if c == nil {
		return Entry{}, false
	}
	return c.read(k)
}

// Put keeps e under k, in place of any earlier entry.
func (c *Cache) Put(k Key, e Entry) {
	if c != nil {
		_ = os.MkdirAll(c.Dir, 0o700) // if it fails, so does the write
		c.write(k, e)
	}
}
