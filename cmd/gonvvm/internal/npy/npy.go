// Package npy reads arrays of numbers in NumPy's .npy format, versions 1 to 3.
package npy

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"

	"github.com/pkg/errors"
)

// Kind is a class of element, by NumPy's letter for it.
type Kind byte

// The kinds that can be read.
const (
	Bool  Kind = 'b'
	Int   Kind = 'i'
	Uint  Kind = 'u'
	Float Kind = 'f'
)

// Array is the content of a file.
type Array struct {
	Kind Kind
	// Size is the bytes in one element.
	Size int
	// Shape is empty for a single number.
	Shape []int
	// Data is little-endian and in C order, whatever the file's was.
	Data []byte
}

const (
	magic     = "\x93NUMPY"
	maxHeader = 1 << 20
)

// Read reads an array of at most limit bytes, which must be all that r holds. Memory
// grows with what has been read, not with what the header promises.
func Read(r io.Reader, limit int) (*Array, error) {
	h, err := readHeader(r)
	if err != nil {
		return nil, err
	}
	size, ok := h.bytes(limit)
	if !ok {
		return nil, errors.Errorf("its shape %v needs more than the %d bytes that there is room for", h.shape, limit)
	}
	data, err := io.ReadAll(io.LimitReader(r, int64(size)))
	if err != nil {
		return nil, errors.WithStack(err)
	}
	if len(data) < size {
		return nil, errors.Errorf("it is cut short: its shape %v needs %d bytes of data, and there are %d", h.shape, size, len(data))
	}
	if n, _ := io.ReadFull(r, make([]byte, 1)); n > 0 { // the error is the expected end
		return nil, errors.Errorf("it goes on after the %d bytes of data that its shape %v needs; save one array to a file", size, h.shape)
	}
	if h.bigEndian {
		for element := range slices.Chunk(data, h.size) {
			slices.Reverse(element)
		}
	}
	if h.fortran && len(h.shape) > 1 {
		data = toCOrder(data, h.shape, h.size)
	}
	return &Array{Kind: h.kind, Size: h.size, Shape: h.shape, Data: data}, nil
}

func readHeader(r io.Reader) (header, error) {
	start := make([]byte, len(magic)+2)
	n, err := io.ReadFull(r, start)
	switch {
	case err != nil && !isEnd(err):
		return header{}, errors.WithStack(err)
	case n == 0:
		return header{}, errors.New("it is empty")
	case bytes.HasPrefix(start, []byte("PK")):
		return header{}, errors.New("it is a .npz or other zip archive; unzip it, and name one of the .npy files inside")
	case !bytes.HasPrefix(start, []byte(magic)):
		return header{}, errors.New("it is not a .npy file; write it with numpy.save")
	case err != nil:
		return header{}, inHeader(err)
	}
	major, minor := start[len(magic)], start[len(magic)+1]
	if major < 1 || major > 3 || minor != 0 {
		return header{}, errors.Errorf("it has version %d.%d of the format, and only 1.0, 2.0 and 3.0 are known", major, minor)
	}
	var field [4]byte // version 1 has the first two
	if _, err := io.ReadFull(r, field[:min(2*major, 4)]); err != nil {
		return header{}, inHeader(err)
	}
	length := binary.LittleEndian.Uint32(field[:])
	if length > maxHeader {
		return header{}, errors.Errorf("its header claims %d bytes, which no array of numbers needs", length)
	}
	text := make([]byte, length)
	if _, err := io.ReadFull(r, text); err != nil {
		return header{}, inHeader(err)
	}
	return parseHeader(string(text))
}

func isEnd(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

func inHeader(err error) error {
	if isEnd(err) {
		return errors.New("it is cut short in its header")
	}
	return errors.WithStack(err)
}

// bytes returns the size of the data, if that is within limit.
func (h *header) bytes(limit int) (size int, ok bool) {
	if slices.Contains(h.shape, 0) {
		return 0, true
	}
	size = h.size
	for _, n := range h.shape {
		if n > limit/size {
			return 0, false
		}
		size *= n
	}
	return size, size <= limit
}

// toCOrder rearranges elements of the given size so that the last axis, and not the
// first, varies fastest.
func toCOrder(data []byte, shape []int, size int) []byte {
	strides, index := make([]int, len(shape)), make([]int, len(shape))
	for axis, stride := 0, size; axis < len(shape); axis++ {
		strides[axis], stride = stride, stride*shape[axis]
	}
	out := make([]byte, 0, len(data))
	for from := 0; len(out) < len(data); {
		out = append(out, data[from:from+size]...)
		for axis := len(shape) - 1; axis >= 0; axis-- {
			from += strides[axis]
			if index[axis]++; index[axis] < shape[axis] {
				break
			}
			from, index[axis] = from-shape[axis]*strides[axis], 0
		}
	}
	return out
}
