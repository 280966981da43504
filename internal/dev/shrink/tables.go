package shrink

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
)

// The layout of Go's tables of functions, from runtime/symtab.go and runtime/runtime2.go.
const (
	tablesMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

	// The words of moduledata, which are those of a pointer or the first of a slice.
	namesWord   = 1
	unitsWord   = 4
	filesWord   = 7
	pcTabWord   = 10
	recordsWord = 13
	indexWord   = 16
	goFuncWord  = 40
	tablesEnd   = 41
)

// A record is a runtime._func. It is followed by the offsets of its tables, and then by those of its data.
type record struct {
	Entry, Name, Args, DeferReturn  uint32
	FrameSizes, Files, Lines        uint32
	Tables, Unit, StartLine         uint32
	SpecialID, Flag, Pad, DataCount uint8
}

// What the collector, the growing of stacks, and recover need of a function. The rest is for stack traces.
const (
	stackMapTable = 1
	inlinedTable  = 2

	inlinedData = 3
	argsData    = 5 // this and all after it are for traces
	noData      = ^uint32(0)
)

var order = binary.LittleEndian

type tables struct {
	names, pcTab, records, data []byte

	keptNames, keptPCTab packer
	dataIsKept           map[uint32]bool
}

// A packer lays pieces end to end, each once. Offset 0 stands for none.
type packer struct {
	bytes   []byte
	offsets map[string]uint32
}

func (p *packer) add(piece []byte) uint32 {
	if p.offsets == nil {
		p.offsets = map[string]uint32{}
		p.bytes = []byte{0}
	}
	offset, found := p.offsets[string(piece)]
	if !found {
		offset = uint32(len(p.bytes))
		p.offsets[string(piece)] = offset
		p.bytes = append(p.bytes, piece...)
	}
	return offset
}

// clearTraceTables sets to zero whatever only a stack trace would read.
func clearTraceTables(memory []byte) error {
	word, err := findModuleData(memory)
	if err != nil {
		return err
	}
	slice := func(at int) []byte { return memory[word(at):][:word(at+1)] }
	t := &tables{
		names:      slice(namesWord),
		pcTab:      slice(pcTabWord),
		records:    slice(recordsWord),
		data:       memory[word(goFuncWord):word(tablesEnd)],
		dataIsKept: map[uint32]bool{},
	}
	index := memory[word(indexWord):]
	for i := range word(indexWord+1) - 1 { // the last entry marks the end of the code
		if err := t.trim(t.records[order.Uint32(index[8*i+4:]):]); err != nil {
			return err
		}
	}
	clear(slice(filesWord))
	clear(memory[word(unitsWord):][:4*word(unitsWord+1)])
	clear(t.names[copy(t.names, t.keptNames.bytes):])
	clear(t.pcTab[copy(t.pcTab, t.keptPCTab.bytes):])
	offsets := slices.Sorted(maps.Keys(t.dataIsKept))
	for i := 1; i < len(offsets); i++ {
		if !t.dataIsKept[offsets[i-1]] {
			clear(t.data[offsets[i-1]:offsets[i]])
		}
	}
	return nil
}

// findModuleData returns a function that gives the words of the runtime's moduledata.
// That begins with the address of the tables' header, and then that of the names.
func findModuleData(memory []byte) (func(int) int, error) {
	const namesOffset = 32 // in the header
	for from := 0; ; {
		found := bytes.Index(memory[from:], []byte(tablesMagic))
		if found < 0 {
			return nil, errors.New("the module does not have the tables of " + Toolchain)
		}
		header := uint64(from + found)
		start := order.AppendUint64(order.AppendUint64(nil, header), header+order.Uint64(memory[header+namesOffset:]))
		if at := bytes.Index(memory, start); at >= 0 {
			return func(i int) int { return int(order.Uint64(memory[at+8*i:])) }, nil
		}
		from += found + 1
	}
}

// trim takes out of a function's record what only a trace needs, and notes what is kept.
// The runtime knows its own functions and wrappers by their names, and recover looks at what wrappers have inlined.
func (t *tables) trim(at []byte) error {
	var r record
	size, err := binary.Decode(at, order, &r)
	if err != nil {
		return err
	}
	special := r.SpecialID != 0
	name := t.names[r.Name:]
	name = name[:bytes.IndexByte(name, 0)+1]
	r.Name = 0
	if special || bytes.HasPrefix(name, []byte("runtime.")) {
		r.Name = t.keptNames.add(name)
	}
	r.FrameSizes = t.keepTable(r.FrameSizes)
	r.Files = 0
	r.Lines = 0
	r.Unit = 0
	r.StartLine = 0

	offsets := at[size:]
	for i := range r.Tables {
		var kept uint32
		if i == stackMapTable || i == inlinedTable && special {
			kept = t.keepTable(order.Uint32(offsets))
		}
		order.PutUint32(offsets, kept)
		offsets = offsets[4:]
	}
	for i := range r.DataCount {
		keep := i < argsData && (i != inlinedData || special)
		if offset := order.Uint32(offsets); offset != noData {
			t.dataIsKept[offset] = t.dataIsKept[offset] || keep
		}
		if !keep {
			order.PutUint32(offsets, noData)
		}
		offsets = offsets[4:]
	}
	_, err = binary.Encode(at, order, r)
	return err
}

// keepTable returns the new offset of a table. That is pairs of varints, up to a zero in the place of a pair other than the first.
func (t *tables) keepTable(offset uint32) uint32 {
	if offset == 0 {
		return 0
	}
	r := reader{rest: t.pcTab[offset:]}
	for first := true; r.unsigned() != 0 || first; first = false {
		r.unsigned()
	}
	return t.keptPCTab.add(t.pcTab[offset : len(t.pcTab)-len(r.rest)])
}
