package shrink

import "slices"

// Go's convention, from cmd/internal/obj/wasm. A function's first parameter is the case at which its switch
// is entered. An address in Go's code is the function's number past an offset, above 16 bits for that case.
const (
	caseLocal     = 0
	caseBits      = 16
	firstFunction = 0x1000
)

// returnCase returns the case to which a call returns, if some code begins by storing that return address.
func (f *function) returnCase(code []instruction) (int64, bool) {
	if code[0].op != i64Const || code[0].n>>caseBits != firstFunction+f.number {
		return 0, false
	}
	return code[0].n & (1<<caseBits - 1), true
}

// calls reports whether some code begins with a call of a named function, from where it stores its return address.
func (m *module) calls(code []instruction, name string) bool {
	index, found := m.indexes[name]
	return found && begins(code, i64Const, i64Store, i32Const, call) && code[3].n == index
}

// shareNilPanics gives all of a function's checks for nil one return address, which compresses to nothing.
// The runtime takes only the frame's size from it: after such a panic, a frame is dead or goes on at its deferred calls.
func (m *module) shareNilPanics(f *function) {
	var first int64
	for i := range f.code {
		if !m.calls(f.code[i:], "runtime.sigpanic") {
			continue
		}
		if first == 0 {
			first = f.code[i].n
		}
		f.code[i].n = first
	}
}

// straighten takes as much as it can out of a function's switch.
func (m *module) straighten(f *function) {
	at := slices.IndexFunc(f.code, func(in instruction) bool { return in.op == brTable })
	if at < 2 || f.code[at-1].op != localGet || f.code[at-1].n != caseLocal || f.code[at-2].op != block {
		return
	}
	cases := f.code[at].table
	var round *label // the loop round the switch
	if i := slices.IndexFunc(f.code[:at], func(in instruction) bool { return in.op == loop }); i >= 0 {
		round = f.code[i].label
	}
	taken := m.resumedCases(f, cases)
	f.code = branchForwards(f.code, round, cases, taken)

	last := 0
	for c := range cases {
		if taken[int64(c)] {
			last = c
		} else {
			cases[c] = cases[c-1] // any will do, and a run compresses best
		}
	}
	f.code[at].table = cases[:last+1]
	if last == 0 {
		f.code[at-1] = instruction{op: nop}
		f.code[at] = instruction{op: br, label: cases[0]}
	}
}

// resumedCases returns the cases at which a function can be entered: the first, and where its calls return to.
func (m *module) resumedCases(f *function, cases []*label) map[int64]bool {
	traps := map[*label]bool{} // those after a call that never returns
	for i, in := range f.code {
		if begins(f.code[i:], end, unreachable) {
			traps[in.label] = true
		}
	}
	taken := map[int64]bool{0: true}
	all := f.name == "runtime.goexit" // the runtime works out addresses in it, and in functions that defer
	for i := range f.code {
		code := f.code[i:]
		c, ok := f.returnCase(code)
		if !ok || m.calls(code, "runtime.sigpanic") {
			continue
		}
		all = all || m.calls(code, "runtime.deferreturn")
		c = min(c, int64(len(cases)-1))
		taken[c] = taken[c] || !traps[cases[c]]
	}
	for c := range cases {
		taken[int64(c)] = taken[int64(c)] || all
	}
	return taken
}

// branchForwards turns each jump to a later case into a branch. It marks the cases of the other jumps as taken.
func branchForwards(code []instruction, round *label, cases []*label, taken map[int64]bool) []instruction {
	var out []instruction
	passed := map[*label]bool{}
	for i := 0; i < len(code); i++ {
		in := code[i]
		if in.op == end {
			passed[in.label] = true
		}
		if begins(code[i:], i32Const, localSet, br) && code[i+1].n == caseLocal && code[i+2].label == round {
			c := min(in.n, int64(len(cases)-1))
			if passed[cases[c]] {
				taken[c] = true
			} else {
				in = instruction{op: br, label: cases[c]}
				i += 2
			}
		}
		out = append(out, in)
	}
	return out
}
