package object

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
)

// wrapperMagic starts a header that says where in the file the bitcode is.
const wrapperMagic = "\xde\xc0\x17\x0b"

// Producer returns the major version of the LLVM that wrote bitcode, or 0 if its
// identification block names none.
func Producer(bitcode []byte) (major int) {
	if bytes.HasPrefix(bitcode, []byte(wrapperMagic)) && len(bitcode) >= 12 {
		bitcode = bitcode[min(uint64(binary.LittleEndian.Uint32(bitcode[8:])), uint64(len(bitcode))):]
	}
	r := bitReader{data: bitcode[:min(len(bitcode), 512)], at: 32}
	if _, err := fmt.Sscanf(r.identification(), "LLVM%d", &major); err != nil {
		return 0
	}
	return major
}

// bitReader reads zeros past the end of its data, which ends every loop.
type bitReader struct {
	data []byte
	at   int
}

func (r *bitReader) fixed(width int) (v int) {
	for i := range width {
		if r.at/8 < len(r.data) && r.data[r.at/8]>>(r.at%8)&1 != 0 {
			v |= 1 << i
		}
		r.at++
	}
	return v
}

func (r *bitReader) vbr(width int) (v int) {
	for shift := 0; shift < 24; shift += width - 1 {
		chunk, more := r.fixed(width-1), r.fixed(1)
		if v |= chunk << shift; more == 0 {
			break
		}
	}
	return v
}

// identification returns the first record of the first block. Writers give it in
// full, or by an abbreviation that is its code and an array of characters.
func (r *bitReader) identification() string {
	const (
		enterBlock, defineAbbreviation, fullRecord, firstAbbreviation = 1, 2, 3, 4
		identificationBlock, stringCode                               = 13, 1
		fixedOperand, arrayOperand, char6Operand                      = 1, 3, 4
		char6                                                         = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"
	)
	if r.fixed(2) != enterBlock || r.vbr(8) != identificationBlock {
		return ""
	}
	width := min(r.vbr(4), 16)
	r.at = (r.at+31)/32*32 + 32 // past the block's length
	next := func() int { return r.vbr(6) }
	switch r.fixed(width) {
	case fullRecord:
		if r.vbr(6) != stringCode {
			return ""
		}
	case defineAbbreviation:
		if r.vbr(5) != 3 || r.fixed(1) != 1 || r.vbr(8) != stringCode || r.fixed(4) != arrayOperand<<1 {
			return ""
		}
		switch r.fixed(4) >> 1 {
		case char6Operand:
			next = func() int { return int(char6[r.fixed(6)]) }
		case fixedOperand:
			bits := min(r.vbr(5), 8)
			next = func() int { return r.fixed(bits) }
		}
		if r.fixed(width) != firstAbbreviation {
			return ""
		}
	default:
		return ""
	}
	var text strings.Builder
	for range min(r.vbr(6), 64) {
		text.WriteByte(byte(next()))
	}
	return text.String()
}
