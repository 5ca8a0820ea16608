package library

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"hash/adler32"
	"hash/crc32"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

//gonvvm:kernel
func Bytes(seeds []uint64, out [][Notes]uint64) {
	each(seeds, out, func(l *log, seed int) {
		b, x := fill(l, make([]byte, 16, 64), 256), l.Uint64()>>(seed%64)
		l.bits(binary.LittleEndian.Uint64(b) ^ uint64(binary.LittleEndian.Uint32(b[1:])) ^ uint64(binary.BigEndian.Uint16(b[3:])))
		binary.LittleEndian.PutUint32(b, uint32(x))
		binary.BigEndian.PutUint64(b[5:], x)
		digest(l, binary.AppendVarint(binary.NativeEndian.AppendUint16(b, uint16(x)), -int64(x)))
		value, n := binary.Uvarint(b)
		l.ints(int(value), n, binary.PutUvarint(b, x))
		signed, n := binary.Varint(b)
		l.ints(int(signed), n, int(crc32.ChecksumIEEE(b)), int(crc32.Update(7, crc32.IEEETable, b)), int(adler32.Checksum(b)))
		digest(l, hex.AppendEncode(make([]byte, 0, 32), b))

		text := fill(l, b[:40], 3)
		word := text[30:][:seed%7]
		l.ints(bytes.Index(text, word), bytes.LastIndex(text[:25], word), bytes.IndexByte(text, 2), bytes.Compare(text[:3], word))
		l.bools(bytes.Equal(text[:2], word), bytes.HasPrefix(text, word), bytes.HasSuffix(text, word), bytes.Contains(text[:20], word))
		before, after, _ := bytes.Cut(text, word)
		l.ints(len(before), len(after), bytes.Count(text, word))
	})
}

//gonvvm:kernel
func Text(seeds []uint64, out [][Notes]uint64) {
	each(seeds, out, func(l *log, seed int) {
		text := append(make([]byte, 0, 64), " \t"...)
		for _, limit := range []int32{0x80, 0x600, 0xe100, 0x120000} {
			r := l.Int32N(limit)
			var one [utf8.UTFMax]byte
			text = append(text, one[:utf8.EncodeRune(one[:], r)]...)
			high, low := utf16.EncodeRune(r)
			l.ints(utf8.RuneLen(r), int(unicode.ToUpper(r)), int(unicode.ToLower(r)), int(unicode.SimpleFold(r)), int(utf16.DecodeRune(high, low)))
			l.bools(unicode.IsLetter(r), unicode.IsDigit(r), unicode.IsPrint(r), unicode.IsUpper(r), unicode.Is(unicode.Han, r), utf8.ValidRune(r))
		}
		text[2+seed%(len(text)-2)] ^= byte(seed % 3 << 6)
		for rest := text; len(rest) > 0; {
			r, n := utf8.DecodeRune(rest)
			rest = rest[n:]
			l.ints(int(r))
		}
		last, _ := utf8.DecodeLastRune(text)
		l.ints(int(last), utf8.RuneCount(text), len(bytes.TrimSpace(text)))
		l.bools(utf8.Valid(text), bytes.EqualFold(text[2:3], []byte("k")))
	})
}
