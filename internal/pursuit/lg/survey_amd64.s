//go:build !purego

#include "textflag.h"

// FOLD combines the eight 32-bit lanes of a register by an instruction, into AX.
#define FOLD(OP, Y, X) \
	VEXTRACTI128 $1, Y, X9; OP X9, X, X; \
	VPSHUFD $0x4e, X, X9; OP X9, X, X; \
	VPSHUFD $0xb1, X, X9; OP X9, X, X; \
	VMOVD X, AX

// func surveyAVX2(pursuers [][]int16, evader []int16, marks []uint16, lead int16) (size, life, late, first uint32)
TEXT ·surveyAVX2(SB), NOSPLIT, $0-96
	MOVQ pursuers_base+0(FP), R8
	MOVQ pursuers_len+8(FP), R9
	LEAQ -3(R9)(R9*2), R9
	LEAQ (R8)(R9*8), R9 // the last row's header
	MOVQ (R8), SI
	MOVQ (R9), DI
	ADDQ $24, R8
	MOVQ evader_base+24(FP), DX
	MOVQ evader_len+32(FP), CX
	MOVQ marks_base+48(FP), R12
	MOVWLSX lead+72(FP), AX
	VMOVD AX, X7
	VPBROADCASTW X7, Y7
	VPCMPEQW Y8, Y8, Y8
	VPSRLW $15, Y8, Y8  // ones
	VPXOR Y4, Y4, Y4    // size
	VPXOR Y5, Y5, Y5    // life
	VPXOR Y6, Y6, Y6    // late
	VPXOR Y10, Y10, Y10 // first
	XORQ BX, BX

cells:
	VMOVDQU (SI)(BX*2), Y0
	VPMINSW (DI)(BX*2), Y0, Y0
	MOVQ R8, R10
	CMPQ R10, R9
	JB between

nearest:
	VPADDSW (DX)(BX*2), Y7, Y1
	VPCMPGTW Y1, Y0, Y3 // -1 in the zone
	VPSUBUSW Y1, Y0, Y2
	VPAND Y3, Y0, Y0
	VPMAXSW Y0, Y5, Y5
	VPAND (R12)(BX*2), Y3, Y0
	VPOR Y0, Y10, Y10
	VPMADDWD Y3, Y3, Y3
	VPADDD Y3, Y4, Y4
	VPMADDWD Y8, Y2, Y2
	VPADDD Y2, Y6, Y6
	ADDQ $16, BX
	CMPQ BX, CX
	JB cells

	FOLD(VPADDD, Y4, X4)
	MOVL AX, size+80(FP)
	FOLD(VPADDD, Y6, X6)
	MOVL AX, late+88(FP)
	VPSRLD $16, Y5, Y0
	VPMAXSW Y0, Y5, Y5
	FOLD(VPMAXSW, Y5, X5)
	MOVWLZX AX, AX
	MOVL AX, life+84(FP)
	VPSRLD $16, Y10, Y0
	VPOR Y0, Y10, Y10
	FOLD(VPOR, Y10, X10)
	MOVWLZX AX, AX
	MOVL AX, first+92(FP)
	VZEROUPPER
	RET

between:
	MOVQ (R10), R11
	VPMINSW (R11)(BX*2), Y0, Y0
	ADDQ $24, R10
	CMPQ R10, R9
	JB between
	JMP nearest
