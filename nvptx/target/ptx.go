package target

import (
	"strconv"
	"strings"

	"github.com/pkg/errors"
)

// PTX is a version of the PTX instruction set, times ten: PTX(78) is 7.8.
// Versions are ordered as numbers. Zero means "not chosen".
type PTX uint8

// ParsePTX reads a version such as "7.8".
func ParsePTX(s string) (PTX, error) {
	major, minor, ok := strings.Cut(s, ".")
	n, err := strconv.ParseUint(major+minor, 10, 8)
	if !ok || len(minor) != 1 || err != nil || n < 10 {
		return 0, errors.Errorf("%q is not a PTX version; write it like 7.8", s)
	}
	return PTX(n), nil
}

// String returns the version as PTX writes it, such as "7.8", or "" for zero.
func (v PTX) String() string {
	if v == 0 {
		return ""
	}
	return strconv.Itoa(int(v/10)) + "." + strconv.Itoa(int(v%10))
}

// MarshalText implements [encoding.TextMarshaler].
func (v PTX) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler]. Empty text gives zero.
func (v *PTX) UnmarshalText(text []byte) (err error) {
	if len(text) == 0 {
		*v = 0
		return nil
	}
	*v, err = ParsePTX(string(text))
	return err
}

// releases pairs each PTX version with the first CUDA release that reads it.
var releases = [...]struct {
	ptx          PTX
	major, minor int
}{
	{40, 6, 0}, {41, 6, 5}, {42, 7, 0}, {43, 7, 5}, {50, 8, 0},
	{60, 9, 0}, {61, 9, 1}, {62, 9, 2}, {63, 10, 0}, {64, 10, 1}, {65, 10, 2},
	{70, 11, 0}, {71, 11, 1}, {72, 11, 2}, {73, 11, 3}, {74, 11, 4}, {75, 11, 5}, {76, 11, 6}, {77, 11, 7}, {78, 11, 8},
	{80, 12, 0}, {81, 12, 1}, {82, 12, 2}, {83, 12, 3}, {84, 12, 4}, {85, 12, 5}, {86, 12, 7}, {87, 12, 8}, {88, 12, 9},
	{90, 13, 0}, {91, 13, 1}, {92, 13, 2},
}

// CUDA returns the first CUDA release that reads v. The result is zero for a
// version that this package does not know.
func (v PTX) CUDA() (major, minor int) {
	for _, r := range &releases {
		if r.ptx == v {
			return r.major, r.minor
		}
	}
	return 0, 0
}

// PTXForCUDA returns the newest PTX version that a driver or toolkit of the
// given CUDA release reads. For a release newer than this package it assumes
// that the two keep advancing in step, as they have since CUDA 13.0.
func PTXForCUDA(major, minor int) PTX {
	if major >= 13 {
		return PTX(min((major-4)*10+min(minor, 9), 255))
	}
	var best PTX
	for _, r := range &releases {
		if r.major < major || r.major == major && r.minor <= minor {
			best = r.ptx
		}
	}
	return best
}
