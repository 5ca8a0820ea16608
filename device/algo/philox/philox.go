// Package philox draws random numbers with Philox4x32-10, the generator of Salmon, Moraes, Dror and Shaw (2011).
//
// It is plain Go, so the host and a kernel in Go source get the same numbers from it. Each number is computed
// from its position alone, so every thread can have a stream of its own at no cost:
//
//	random := philox.New(seed, uint64(gpu.GlobalX()))
//	x, y := random.Float32(), random.Float32()
//
// The numbers are not fit for cryptography.
package philox

import "math"

// Block returns the four random words for a counter and a key.
func Block(counter [4]uint32, key [2]uint32) [4]uint32 {
	//gonvvm:unroll
	for range 10 {
		low, high := 0xD2511F53*uint64(counter[0]), 0xCD9E8D57*uint64(counter[2])
		counter = [4]uint32{uint32(high>>32) ^ counter[1] ^ key[0], uint32(high), uint32(low>>32) ^ counter[3] ^ key[1], uint32(low)}
		key = [2]uint32{key[0] + 0x9E3779B9, key[1] + 0xBB67AE85}
	}
	return counter
}

// Source is a sequence of 2^64 words. A pointer to it is a source for package math/rand/v2.
type Source struct {
	seed, stream, position uint64
	words                  [4]uint32 // what is left of the block, from the first on
	left                   uint32
}

// New returns one of the 2^64 streams of a seed. The seed is the key, the stream is the upper half
// of the counter, and the lower half counts blocks.
func New(seed, stream uint64) Source { return Source{seed: seed, stream: stream} }

// Skip passes over n words.
func (s *Source) Skip(n uint64) { s.position, s.left = s.position+n, 0 }

// Uint32 returns the next word.
//
//gonvvm:inline
func (s *Source) Uint32() uint32 {
	if s.left == 0 {
		block := s.position / 4
		s.words = Block([4]uint32{uint32(block), uint32(block >> 32), uint32(s.stream), uint32(s.stream >> 32)},
			[2]uint32{uint32(s.seed), uint32(s.seed >> 32)})
		for s.left = 4; s.left > 4-uint32(s.position%4); {
			s.take()
		}
	}
	s.position++
	return s.take()
}

// take moves the words down, since an index that varies would keep them out of a GPU's registers.
func (s *Source) take() uint32 {
	word := s.words[0]
	s.words, s.left = [4]uint32{s.words[1], s.words[2], s.words[3]}, s.left-1
	return word
}

// Uint64 returns two words, the first as the lower half.
func (s *Source) Uint64() uint64 {
	low := s.Uint32()
	return uint64(low) | uint64(s.Uint32())<<32
}

// Float32 returns a multiple of 2^-24 from 0 up to but not including 1, from one word.
func (s *Source) Float32() float32 { return float32(s.Uint32()>>8) * 0x1p-24 }

// Float64 returns a multiple of 2^-53 from 0 up to but not including 1, from two words.
func (s *Source) Float64() float64 { return float64(s.Uint64()>>11) * 0x1p-53 }

// NormFloat64 returns a number of the standard normal distribution, from four words, by the method of Box and Muller.
// Its last bits can differ between the host and a GPU.
func (s *Source) NormFloat64() float64 {
	radius := math.Sqrt(-2 * math.Log(1-s.Float64()))
	return radius * math.Cos(2*math.Pi*s.Float64())
}
