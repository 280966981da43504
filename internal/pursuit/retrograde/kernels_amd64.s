//go:build !purego

#include "textflag.h"

// The twins of these are meetPortable and spreadPortable in kernels.go.

// func meetAVX2(dst, src []uint64, width, stride int, index, lists []int32, count int)
TEXT ·meetAVX2(SB), NOSPLIT, $0-120
	MOVQ dst_base+0(FP), DI
	MOVQ src_base+24(FP), SI
	MOVQ width+48(FP), R8
	MOVQ stride+56(FP), BX
	MOVQ index_base+64(FP), R9
	MOVQ lists_base+88(FP), R10
	MOVQ lists_len+96(FP), R11
	MOVQ count+112(FP), R12
	SHLQ $3, R8 // bytes in a row
	SHLQ $3, BX

row:
	XORQ DX, DX // bytes of the row done

vector:
	LEAQ (SI)(DX*1), R13
	MOVLQSX (R10), AX
	MOVLQSX (R9)(AX*4), AX
	IMULQ BX, AX
	VMOVDQU (R13)(AX*1), Y0
	MOVQ $1, CX
	JMP  more

list:
	MOVLQSX (R10)(CX*4), AX
	MOVLQSX (R9)(AX*4), AX
	IMULQ BX, AX
	VPAND (R13)(AX*1), Y0, Y0
	INCQ CX

more:
	CMPQ CX, R11
	JLT  list
	VMOVDQU Y0, (DI)(DX*1) // what spills into the next row is overwritten with it
	ADDQ $32, DX
	CMPQ DX, R8
	JLT  vector
	ADDQ R8, DI
	ADDQ $4, R9
	DECQ R12
	JNZ  row
	VZEROUPPER
	RET

// func meetAVX512(dst, src []uint64, width, stride int, index, lists []int32, count int)
TEXT ·meetAVX512(SB), NOSPLIT, $0-120
	MOVQ dst_base+0(FP), DI
	MOVQ src_base+24(FP), SI
	MOVQ width+48(FP), R8
	MOVQ stride+56(FP), BX
	MOVQ index_base+64(FP), R9
	MOVQ lists_base+88(FP), R10
	MOVQ lists_len+96(FP), R11
	MOVQ count+112(FP), R12
	SHLQ $3, R8 // bytes in a row
	SHLQ $3, BX

row:
	XORQ DX, DX // bytes of the row done

vector:
	LEAQ (SI)(DX*1), R13
	MOVLQSX (R10), AX
	MOVLQSX (R9)(AX*4), AX
	IMULQ BX, AX
	VMOVDQU64 (R13)(AX*1), Z0
	MOVQ $1, CX
	JMP  more

list:
	MOVLQSX (R10)(CX*4), AX
	MOVLQSX (R9)(AX*4), AX
	IMULQ BX, AX
	VPANDQ (R13)(AX*1), Z0, Z0
	INCQ CX

more:
	CMPQ CX, R11
	JLT  list
	VMOVDQU64 Z0, (DI)(DX*1) // what spills into the next row is overwritten with it
	ADDQ $64, DX
	CMPQ DX, R8
	JLT  vector
	ADDQ R8, DI
	ADDQ $4, R9
	DECQ R12
	JNZ  row
	VZEROUPPER
	RET

// func spreadAVX2(dst, src []uint64, at int, allowed []uint64, n int, shifts []shift, masks []uint64)
TEXT ·spreadAVX2(SB), NOSPLIT, $0-136
	MOVQ dst_base+0(FP), DI
	MOVQ src_base+24(FP), SI
	MOVQ at+48(FP), AX
	LEAQ (SI)(AX*8), SI
	MOVQ allowed_base+56(FP), R8
	MOVQ n+80(FP), R9
	MOVQ masks_base+112(FP), R10
	MOVQ masks_len+120(FP), AX
	LEAQ (R10)(AX*8), R11 // the end of the masks
	MOVQ R10, DX

lane:
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	MOVQ shifts_base+88(FP), BX
	MOVQ shifts_len+96(FP), CX

shift:
	MOVQ (BX), AX
	VPBROADCASTQ 8(BX), Y4
	VPBROADCASTQ 16(BX), Y5
	VMOVDQU 0(SI)(AX*8), Y2
	VMOVDQU 8(SI)(AX*8), Y3
	VPSRLVQ Y4, Y2, Y2
	VPSLLVQ Y5, Y3, Y3
	VPOR Y2, Y3, Y2
	VPAND 0(DX), Y2, Y2
	VPOR Y2, Y0, Y0
	VMOVDQU 32(SI)(AX*8), Y2
	VMOVDQU 40(SI)(AX*8), Y3
	VPSRLVQ Y4, Y2, Y2
	VPSLLVQ Y5, Y3, Y3
	VPOR Y2, Y3, Y2
	VPAND 32(DX), Y2, Y2
	VPOR Y2, Y1, Y1
	ADDQ $64, DX
	ADDQ $24, BX
	DECQ CX
	JNZ  shift
	VPAND (R8), Y0, Y0
	VPAND 32(R8), Y1, Y1
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	CMPQ DX, R11
	CMOVQEQ R10, DX
	ADDQ $64, SI
	ADDQ $64, DI
	ADDQ $64, R8
	SUBQ $8, R9
	JGT  lane
	VZEROUPPER
	RET

// func spreadAVX512(dst, src []uint64, at int, allowed []uint64, n int, shifts []shift, masks []uint64)
TEXT ·spreadAVX512(SB), NOSPLIT, $0-136
	MOVQ dst_base+0(FP), DI
	MOVQ src_base+24(FP), SI
	MOVQ at+48(FP), AX
	LEAQ (SI)(AX*8), SI
	MOVQ allowed_base+56(FP), R8
	MOVQ n+80(FP), R9
	MOVQ masks_base+112(FP), R10
	MOVQ masks_len+120(FP), AX
	LEAQ (R10)(AX*8), R11 // the end of the masks
	MOVQ R10, DX

lane:
	VMOVDQU64 (SI), Z0
	MOVQ shifts_base+88(FP), BX
	MOVQ shifts_len+96(FP), CX

shift:
	MOVQ (BX), AX
	VMOVDQU64 (SI)(AX*8), Z2
	VMOVDQU64 8(SI)(AX*8), Z3
	VPSRLVQ.BCST 8(BX), Z2, Z2
	VPSLLVQ.BCST 16(BX), Z3, Z3
	VPTERNLOGQ $0xa8, (DX), Z3, Z2 // (Z2 | Z3) & mask
	VPORQ Z2, Z0, Z0
	ADDQ $64, DX
	ADDQ $24, BX
	DECQ CX
	JNZ  shift
	VPANDQ (R8), Z0, Z0
	VMOVDQU64 Z0, (DI)
	CMPQ DX, R11
	CMOVQEQ R10, DX
	ADDQ $64, SI
	ADDQ $64, DI
	ADDQ $64, R8
	SUBQ $8, R9
	JGT  lane
	VZEROUPPER
	RET
