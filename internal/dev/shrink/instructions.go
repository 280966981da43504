package shrink

import (
	"fmt"
	"slices"
)

// The opcodes that are rewritten, or that begin or end a range of alike ones.
const (
	unreachable  = 0x00
	nop          = 0x01
	block        = 0x02
	loop         = 0x03
	ifThen       = 0x04
	orElse       = 0x05
	end          = 0x0b
	br           = 0x0c
	brIf         = 0x0d
	brTable      = 0x0e
	ret          = 0x0f
	call         = 0x10
	callIndirect = 0x11
	drop         = 0x1a
	choose       = 0x1b // select
	localGet     = 0x20
	localSet     = 0x21
	localTee     = 0x22
	globalGet    = 0x23
	globalSet    = 0x24
	firstLoad    = 0x28
	lastLoad     = 0x35
	i64Store     = 0x37
	lastStore    = 0x3e
	memorySize   = 0x3f
	memoryGrow   = 0x40
	i32Const     = 0x41
	i64Const     = 0x42
	f32Const     = 0x43
	f64Const     = 0x44
	i32Eqz       = 0x45
	i64Add       = 0x7c
	i64Rotr      = 0x8a
	i32Wrap      = 0xa7
	i64Extend    = 0xad // of an unsigned i32
	lastNumeric  = 0xc4
	prefixed     = 0xfc
)

const noResult = 0x40 // the type of a block that gives no value

// A label stands for one block, loop or if. A branch names its label, and not its depth, so that blocks can be taken out.
type label struct{ depth int }

type instruction struct {
	op    byte
	n     int64    // its constant, index, offset or type
	align int64    // of a load or a store; for call_indirect, the table
	label *label   // that it opens, ends or branches to
	table []*label // of br_table, with the default last
	bytes []byte   // a float, or the memories of memory.copy and memory.fill
}

func opens(op byte) bool { return op == block || op == loop || op == ifThen }

func usesMemory(op byte) bool { return op >= firstLoad && op <= lastStore }

// hasIndex reports whether an opcode is followed by one unsigned number, other than a depth.
func hasIndex(op byte) bool {
	return opens(op) || op == call || op >= localGet && op <= globalSet || op == memorySize || op == memoryGrow
}

func isPlain(op byte) bool {
	return slices.Contains([]byte{unreachable, nop, orElse, ret, drop, choose}, op) || op >= i32Eqz && op <= lastNumeric
}

// readInstructions reads a function's body, but for its last end.
func readInstructions(r *reader) []instruction {
	var code []instruction
	open := []*label{{}} // the function's own
	target := func() *label {
		depth := int(r.unsigned())
		if depth >= len(open) {
			r.err = fmt.Errorf("a branch leaves %d blocks of %d", depth+1, len(open))
			return nil
		}
		return open[len(open)-1-depth]
	}
	for r.more() {
		in := instruction{op: r.byte()}
		switch in.op {
		case end:
			if len(open) == 1 {
				return code
			}
			in.label = open[len(open)-1]
			open = open[:len(open)-1]
		case br, brIf:
			in.label = target()
		case brTable:
			for range r.unsigned() + 1 {
				in.table = append(in.table, target())
			}
		default:
			in.readOperands(r)
		}
		if opens(in.op) {
			in.label = new(label)
			open = append(open, in.label)
		}
		code = append(code, in)
	}
	return code
}

func (in *instruction) readOperands(r *reader) {
	const memoryCopy, memoryFill = 10, 11
	switch {
	case hasIndex(in.op):
		in.n = r.unsigned()
	case usesMemory(in.op):
		in.align = r.unsigned()
		in.n = r.unsigned()
	case in.op == callIndirect:
		in.n = r.unsigned()
		in.align = r.unsigned()
	case in.op == i32Const, in.op == i64Const:
		in.n = r.signed()
	case in.op == f32Const:
		in.bytes = r.take(4)
	case in.op == f64Const:
		in.bytes = r.take(8)
	case in.op == prefixed:
		in.n = r.unsigned()
		switch in.n {
		case memoryCopy:
			in.bytes = r.take(2)
		case memoryFill:
			in.bytes = r.take(1)
		}
	case !isPlain(in.op):
		r.err = fmt.Errorf("it has the unknown opcode %#x", in.op)
	}
}

func appendInstructions(b []byte, code []instruction) []byte {
	depth := 0
	for _, in := range code {
		b = append(b, in.op)
		switch {
		case in.op == end:
			depth--
		case in.op == br, in.op == brIf:
			b = appendUnsigned(b, depth-in.label.depth)
		case in.op == brTable:
			b = appendUnsigned(b, len(in.table)-1)
			for _, to := range in.table {
				b = appendUnsigned(b, depth-to.depth)
			}
		case hasIndex(in.op), in.op == prefixed:
			b = appendUnsigned(b, in.n)
		case usesMemory(in.op):
			b = appendUnsigned(appendUnsigned(b, in.align), in.n)
		case in.op == callIndirect:
			b = appendUnsigned(appendUnsigned(b, in.n), in.align)
		case in.op == i32Const, in.op == i64Const:
			b = appendSigned(b, in.n)
		}
		b = append(b, in.bytes...)
		if opens(in.op) {
			depth++
			in.label.depth = depth
		}
	}
	return append(b, end)
}

// begins reports whether some code begins with these opcodes.
func begins(code []instruction, ops ...byte) bool {
	return len(code) >= len(ops) && slices.EqualFunc(code[:len(ops)], ops, func(in instruction, op byte) bool { return in.op == op })
}
