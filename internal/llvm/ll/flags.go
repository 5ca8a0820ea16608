package ll

import "github.com/llir/llvm/ir/enum"

// Flags are the optional promises of an arithmetic instruction.
type Flags uint16

// The flags, in the order that LLVM prints them.
const (
	NUW Flags = 1 << iota
	NSW
	Exact
	Reassoc
	NNaN
	NInf
	NSZ
	ARcp
	Contract
	AFn

	Fast = Reassoc | NNaN | NInf | NSZ | ARcp | Contract | AFn
)

// FlagNames are the keywords of the flags, by bit.
var FlagNames = [...]string{"nuw", "nsw", "exact", "reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"}

var mathFlags = [...]Flags{
	enum.FastMathFlagAFn: AFn, enum.FastMathFlagARcp: ARcp, enum.FastMathFlagContract: Contract,
	enum.FastMathFlagFast: Fast, enum.FastMathFlagNInf: NInf, enum.FastMathFlagNNaN: NNaN,
	enum.FastMathFlagNSZ: NSZ, enum.FastMathFlagReassoc: Reassoc,
}

// MathFlags converts llir's list of fast-math flags.
func MathFlags(list []enum.FastMathFlag) Flags {
	var f Flags
	for _, flag := range list {
		if int(flag) < len(mathFlags) {
			f |= mathFlags[flag]
		}
	}
	return f
}

// Math returns the fast-math flags as llir lists them.
func (f Flags) Math() []enum.FastMathFlag {
	if f&Fast == Fast {
		return []enum.FastMathFlag{enum.FastMathFlagFast}
	}
	var list []enum.FastMathFlag
	for flag, bits := range &mathFlags {
		if f&bits == bits {
			list = append(list, enum.FastMathFlag(flag))
		}
	}
	return list
}

func overflowFlags(list []enum.OverflowFlag) Flags {
	var f Flags
	for _, flag := range list {
		if flag == enum.OverflowFlagNSW {
			f |= NSW
		} else {
			f |= NUW
		}
	}
	return f
}

func (f Flags) overflow() []enum.OverflowFlag {
	var list []enum.OverflowFlag
	if f&NUW != 0 {
		list = append(list, enum.OverflowFlagNUW)
	}
	if f&NSW != 0 {
		list = append(list, enum.OverflowFlagNSW)
	}
	return list
}

func exactFlag(exact bool) Flags {
	if exact {
		return Exact
	}
	return 0
}
