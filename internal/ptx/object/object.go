// Package object tells the kinds of compiled code apart, and checks that one is
// whole before NVIDIA's driver, which is given no length, reads it.
package object

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"regexp"
	"sync"

	"github.com/pkg/errors"
)

// Kind is a format of code. Its value is the extension by which NVIDIA's tools know it.
type Kind string

// The kinds. The empty one is anything else.
const (
	Bitcode Kind = ".bc"
	PTX     Kind = ".ptx"
	Cubin   Kind = ".cubin"
	Fatbin  Kind = ".fatbin"
	Host    Kind = ".o" // a host object with device code inside, from nvcc -dc
	Archive Kind = ".a"
	LTOIR   Kind = ".ltoir"
)

// ArtifactMagic starts a stored nvptx.Artifact. Its line end shows a copy made as text.
const ArtifactMagic = "\x89gonvvm\n"

var ptxStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\A(\s|//[^\n]*|/\*(?s:.*?)\*/)*\.version\s`)
})

// KindOf goes by the start of data.
func KindOf(data []byte) Kind {
	const machineAt = 18
	switch starts := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }; {
	case starts("BC\xc0\xde"), starts(wrapperMagic):
		return Bitcode
	case starts(elf.ELFMAG) && len(data) > machineAt && elf.Machine(data[machineAt]) == elf.EM_CUDA:
		return Cubin
	case starts(elf.ELFMAG), starts("\x64\x86"): // or COFF for x86-64
		return Host
	case starts("\x50\xed\x55\xba"):
		return Fatbin
	case starts("!<arch>\n"):
		return Archive
	case starts("\xed\x43\x4e\x7f"):
		return LTOIR
	case ptxStart().Match(data):
		return PTX
	}
	return ""
}

// Check returns an error if data is cut off, as far as its own headers tell.
func Check(data []byte) error {
	switch KindOf(data) {
	case Bitcode:
		const least = 24 // LLVM takes the magic number alone for a file without modules
		if len(data) < least {
			return errors.New("the bitcode is cut off")
		}
	case Fatbin:
		const header = 16
		if len(data) < header || binary.LittleEndian.Uint64(data[8:]) > uint64(len(data)-header) {
			return errors.New("the fat binary is cut off")
		}
	case Cubin, Host:
		if bytes.HasPrefix(data, []byte(elf.ELFMAG)) {
			return checkELF(data)
		}
	case PTX:
		if bytes.IndexByte(bytes.TrimRight(data, "\x00"), 0) >= 0 {
			return errors.New("the PTX holds a zero byte")
		}
	}
	return nil
}

// checkELF reads the headers itself, since debug/elf refuses the version field of CUDA 12's cubins.
func checkELF(data []byte) error {
	inside := func(offset, size uint64) bool { return offset <= uint64(len(data)) && size <= uint64(len(data))-offset }
	var h elf.Header64
	_, err := binary.Decode(data, binary.LittleEndian, &h)
	whole := err == nil && inside(h.Phoff, uint64(h.Phnum)*uint64(h.Phentsize)) && inside(h.Shoff, uint64(h.Shnum)*uint64(h.Shentsize))
	for i := uint64(0); whole && i < uint64(h.Shnum); i++ {
		var s elf.Section64
		_, err := binary.Decode(data[h.Shoff+i*uint64(h.Shentsize):], binary.LittleEndian, &s)
		// NVIDIA has section types of its own for shared and local memory, which take no room.
		whole = err == nil && (elf.SectionType(s.Type) != elf.SHT_PROGBITS || inside(s.Off, s.Size))
	}
	if !whole {
		return errors.New("the object is cut off or damaged")
	}
	return nil
}
