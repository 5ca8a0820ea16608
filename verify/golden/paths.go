package golden

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/pkg/errors"
)

// safePath turns a name with slashes into a relative path that every system, and
// a Go module's zip file, can hold. Different names give different paths.
func safePath(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		parts[i] = safeName(part)
	}
	return filepath.Join(parts...)
}

// device matches the names that Windows keeps for itself.
var device = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// safeName writes what is not safe as in a URL.
func safeName(name string) string {
	const longest = 100
	if name == "" {
		return "%"
	}
	var b strings.Builder
	for i, r := range name {
		safe := unicode.IsLetter(r) || strings.ContainsRune("0123456789_-+=,#.", r)
		outerDot := r == '.' && (i == 0 || i == len(name)-1)
		if safe && !outerDot && (i > 0 || !device.MatchString(name)) {
			b.WriteRune(r)
			continue
		}
		for _, c := range []byte(string(r)) {
			fmt.Fprintf(&b, "%%%02X", c)
		}
	}
	if b.Len() > longest {
		sum := sha256.Sum256([]byte(name))
		return fmt.Sprintf("%s-%x", strings.ToValidUTF8(b.String()[:longest], ""), sum[:6])
	}
	return b.String()
}

// A claim is one test's use of a file.
type claim struct {
	test   string
	named  bool // by the Name option, so it may be shared on purpose
	update bool
	text   string // kept only in an update
	path   string
}

// A registry holds the latest claim on each file. Its keys ignore case, as the
// file systems of Windows and macOS do.
type registry struct {
	mu    sync.Mutex
	files map[string]claim
}

// claims lasts for the process, since tests that collide do not run together.
var claims = registry{files: map[string]claim{}}

// take records a claim, unless it collides with an earlier one.
func (r *registry) take(path string, c claim) (err error) {
	if c.path, err = filepath.Abs(path); err != nil {
		return errors.WithStack(err)
	}
	if !c.update {
		c.text = ""
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	key := strings.ToLower(c.path)
	switch old, taken := r.files[key]; {
	case !taken:
	case old.path != c.path:
		return errors.Errorf("%s and %s use files whose names differ only in case, which are one file on Windows and macOS (%s); rename one, or use golden.Name",
			old.test, c.test, path)
	case old.test != c.test && (!old.named || !c.named):
		return errors.Errorf("%s and %s both use %s; rename one, or use golden.Name", old.test, c.test, path)
	case old.update && c.update && old.text != c.text:
		return errors.Errorf("%s has already checked a different module against %s; give each its own subtest or golden.Name", old.test, path)
	}
	r.files[key] = c
	return nil
}
