package runarg

import (
	"strings"
	"testing"
)

func TestNumbers(t *testing.T) {
	for written, want := range map[string]string{
		"i8 -128": "-128", "i8 0xff": "-1", "i32 010": "10", "i32 1e6": "1000000", "i32 +2.0": "2", "u8 0b101": "5", "u8 0o17": "15",
		"i64 9007199254740993": "9007199254740993", "i64 -9223372036854775808": "-9223372036854775808", "bool True": "1",
		"f32 0.1": "0.1", "f32 .5": "0.5", "f32 -0": "-0", "f32 0xff": "255", "f32 0x1.8p1": "3", "f32 1e-9999": "0",
		"f32 2147483648": "2147483648", "f32 1e20": "1e+20", "f32 1234567.5": "1234567.5", "f64 -Infinity": "-Infinity",
		"f16 0.1": "0.1", "f16 65519": "65504", "f16 6e-8": "6e-08", "bf16 3.14159": "3.14", "bf16 NaN": "NaN",
		"f16 0.015625": "0.01563", // 0.01562 is as near, but reads back as the float below
		// A tie, and what would become one in a float64.
		"f16 2049": "2048", "f16 2049.00000000000000000001": "2050", "f16 2050.99999999999999999999": "2050",
	} {
		name, text, _ := strings.Cut(written, " ")
		typ, _ := elementType(name)
		data, err := typ.encode(text)
		if err != nil {
			t.Errorf("%s: %v", written, err)
		} else if got := typ.text(data); got != want {
			t.Errorf("%s is %s, want %s", written, got, want)
		}
	}
}

func TestEverySmallFloatReadsBack(t *testing.T) {
	for _, name := range []string{"f16", "bf16"} {
		typ, _ := elementType(name)
		for bits := range uint64(1 << 16) {
			if bits&^typ.format.Sign() > typ.format.Inf() {
				continue // a NaN loses its payload
			}
			text := floatText(bits, typ.format)
			if data, err := typ.encode(text); err != nil || word(data) != bits {
				t.Fatalf("%s %#x is written %s, which reads as %#x, %v", name, bits, text, word(data), err)
			}
		}
	}
}
