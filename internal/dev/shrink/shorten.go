package shrink

import "slices"

// shorten replaces runs of instructions by ones that do the same and compress better.
func shorten(code []instruction) []instruction {
	code = rewrite(code, branchIf)
	code = dropUnusedBlocks(returnInPlace(code))
	return rewrite(code, foldAddress)
}

// A rule returns what to put in the place of the first n instructions of some code. If n is 0, it does not apply.
type rule func(code []instruction) (with []instruction, n int)

func rewrite(code []instruction, r rule) []instruction {
	out := make([]instruction, 0, len(code))
	for len(code) > 0 {
		with, n := r(code)
		if n == 0 {
			with = code[:1]
			n = 1
		}
		out = append(out, with...)
		code = code[n:]
	}
	return out
}

// branchIf shortens an if that only branches, and takes out what does nothing.
func branchIf(code []instruction) ([]instruction, int) {
	switch {
	case begins(code, ifThen, br, end) && code[1].label != code[0].label:
		return []instruction{{op: brIf, label: code[1].label}}, 3
	case begins(code, block, br, end) && code[0].n == noResult && code[1].label == code[0].label:
		return nil, 3
	case begins(code, nop):
		return nil, 1
	}
	return nil, 0
}

func dropUnusedBlocks(code []instruction) []instruction {
	used := map[*label]bool{}
	for _, in := range code {
		if in.op == br || in.op == brIf || in.op == ifThen {
			used[in.label] = true
		}
		for _, to := range in.table {
			used[to] = true
		}
	}
	return slices.DeleteFunc(code, func(in instruction) bool { return in.label != nil && !used[in.label] })
}

// returnInPlace rewrites the branch that follows each call, by which a goroutine that is set aside leaves the function
// with the result 1. The branch's depth differs each time, but a return is always written alike.
func returnInPlace(code []instruction) []instruction {
	tail := code[max(len(code)-2, 0):]
	if !begins(tail, end, i32Const) {
		return code
	}
	return rewrite(code, func(code []instruction) ([]instruction, int) {
		if code[0].op != brIf || code[0].label != tail[0].label {
			return nil, 0
		}
		then := new(label)
		return []instruction{{op: ifThen, n: noResult, label: then}, tail[1], {op: ret}, {op: end, label: then}}, 1
	})
}

// foldAddress moves the offset of a variable in the frame, which Go adds in 64 bits, into the load or store.
func foldAddress(code []instruction) ([]instruction, int) {
	const stackLocal = 1
	if !begins(code, localGet, i64Extend, i64Const, i64Add, i32Wrap) || code[0].n != stackLocal || code[2].n < 0 {
		return nil, 0
	}
	user := addressUser(code[5:])
	if user == nil {
		return nil, 0
	}
	user.n += code[2].n
	return code[:1], 5
}

// addressUser returns the load or store whose address is on top of the stack before some code, or nil if that is not plain.
func addressUser(code []instruction) *instruction {
	above := 0 // values on top of the address
	for i, in := range code {
		load := in.op >= firstLoad && in.op <= lastLoad
		switch {
		case load && above == 0, usesMemory(in.op) && !load && above == 1:
			return &code[i]
		case in.op == localGet, in.op == globalGet, in.op >= i32Const && in.op <= f64Const:
			above++
		case in.op >= i64Add && in.op <= i64Rotr && above >= 2:
			above--
		case (load || in.op == i32Wrap || in.op == i64Extend) && above >= 1:
		default:
			return nil
		}
	}
	return nil
}
