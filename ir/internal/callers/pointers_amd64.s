//go:build !purego

#include "textflag.h"

// A frame pointer points at the caller's frame pointer, which the return address follows.
// This function has no frame, so the register is still its caller's.
TEXT ·returnAddress(SB), NOSPLIT|NOFRAME, $0-16
	MOVQ depth+0(FP), CX
	MOVQ BP, AX

next:
	TESTQ AX, AX
	JEQ   done
	DECQ  CX
	JLT   found
	MOVQ  (AX), AX
	JMP   next

found:
	MOVQ 8(AX), AX

done:
	MOVQ AX, ret+8(FP)
	RET
