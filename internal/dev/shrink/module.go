package shrink

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// The sections that are rewritten. The format is in chapter 5 of the WebAssembly Core Specification.
const (
	customSection = 0
	codeSection   = 10
	dataSection   = 11
)

const preamble = "\x00asm\x01\x00\x00\x00"

type section struct {
	id      byte
	content []byte
}

type module struct {
	sections  []section
	functions []*function
	indexes   map[string]int64 // by which functions are called, for their names
	memory    []byte           // as it is when the module starts
}

type function struct {
	number int64  // among those that the module defines
	name   string // as the linker writes it, with _ for most punctuation
	locals []byte // their declaration
	code   []instruction
}

// A reader takes values from the front of some bytes. Past their end it gives zeros, and has an error.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) more() bool { return len(r.rest) > 0 && r.err == nil }

func (r *reader) take(n int64) []byte {
	if n > int64(len(r.rest)) {
		r.err = errors.New("it ends too soon")
		return []byte{0}
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) byte() byte { return r.take(1)[0] }

// leb reads a number in LEB128, and returns how many bits it was written with.
func (r *reader) leb() (value int64, bits int) {
	for {
		b := r.byte()
		value |= int64(b&0x7f) << bits
		bits += 7
		if b < 0x80 {
			return value, bits
		}
	}
}

func (r *reader) unsigned() int64 {
	value, _ := r.leb()
	return value
}

func (r *reader) signed() int64 {
	value, bits := r.leb()
	spare := max(64-bits, 0)
	return value << spare >> spare
}

// sized reads bytes that follow their number.
func (r *reader) sized() []byte { return r.take(r.unsigned()) }

func appendUnsigned[N int | int64](b []byte, n N) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendSigned(b []byte, n int64) []byte {
	for n < -0x40 || n >= 0x40 {
		b = append(b, byte(n)|0x80)
		n >>= 7
	}
	return append(b, byte(n)&0x7f)
}

func appendSized(b, content []byte) []byte {
	return append(appendUnsigned(b, len(content)), content...)
}

func parseModule(data []byte) (*module, error) {
	rest, ok := bytes.CutPrefix(data, []byte(preamble))
	if !ok {
		return nil, errors.New("it is not WebAssembly")
	}
	m := &module{indexes: map[string]int64{}}
	r := &reader{rest: rest}
	for r.more() {
		s := section{id: r.byte(), content: r.sized()}
		content := &reader{rest: s.content}
		switch s.id {
		case codeSection:
			m.readCode(content)
		case dataSection:
			m.readData(content)
		case customSection:
			m.readNames(content)
		}
		if content.err != nil {
			return nil, content.err
		}
		if s.id != customSection {
			m.sections = append(m.sections, s)
		}
	}
	return m, r.err
}

func (m *module) readCode(r *reader) {
	for number := range r.unsigned() {
		whole := r.sized()
		body := &reader{rest: whole}
		for range body.unsigned() {
			body.unsigned() // how many locals,
			body.byte()     // and of which type
		}
		f := &function{number: number, locals: whole[:len(whole)-len(body.rest)]}
		f.code = readInstructions(body)
		m.functions = append(m.functions, f)
		r.err = errors.Join(r.err, body.err)
	}
}

func (m *module) readData(r *reader) {
	for range r.unsigned() {
		r.take(2) // memory 0, and i32.const
		address := int(r.signed())
		r.byte() // end
		data := r.sized()
		m.memory = append(m.memory, make([]byte, max(0, address+len(data)-len(m.memory)))...)
		copy(m.memory[address:], data)
	}
}

// readNames reads a custom section, if it is the one in which Go's linker names each function that the module defines.
func (m *module) readNames(r *reader) {
	const functionNames = 1
	if string(r.sized()) != "name" || r.byte() != functionNames {
		return
	}
	r.unsigned() // the size
	if r.unsigned() != int64(len(m.functions)) {
		r.err = errors.New("it does not have one name for each function")
		return
	}
	for _, f := range m.functions {
		index := r.unsigned()
		f.name = string(r.sized())
		m.indexes[f.name] = index
	}
}

func (m *module) encode() []byte {
	out := []byte(preamble)
	for _, s := range m.sections {
		switch s.id {
		case codeSection:
			s.content = appendUnsigned(nil, len(m.functions))
			for _, f := range m.functions {
				s.content = appendSized(s.content, appendInstructions(bytes.Clone(f.locals), f.code))
			}
		case dataSection:
			s.content = encodeData(m.memory)
		}
		out = appendSized(append(out, s.id), s.content)
	}
	return out
}

// encodeData returns the data section for some memory. It leaves out only long runs
// of zeros, since a short one compresses better than the head of another segment.
func encodeData(memory []byte) []byte {
	gap := make([]byte, 256)
	var segments []byte
	count := 0
	for rest := bytes.TrimLeft(memory, "\x00"); len(rest) > 0; count++ {
		data, after, _ := bytes.Cut(rest, gap)
		segments = appendSigned(append(segments, 0, i32Const), int64(len(memory)-len(rest)))
		segments = appendSized(append(segments, end), data)
		rest = bytes.TrimLeft(after, "\x00")
	}
	return append(appendUnsigned(nil, count), segments...)
}
