package spss

import (
	"bufio"
	"encoding/binary"
	"io"
	"math"
	"math/bits"
)

// Bytecodes come in groups of eight, each for one slot. Codes 1 to 251 are small numbers.
const (
	padCode     = 0 // stands for no slot
	endCode     = 252
	literalCode = 253 // the slot follows the group
	blankCode   = 254
	missingCode = 255

	groupSize    = 8
	longestGroup = groupSize * (1 + slotSize)

	eachByte  = 0x0101010101010101
	blankSlot = ' ' * eachByte
)

// expander turns bytecodes into rows that have only the wanted slots.
type expander struct {
	in     *bufio.Reader
	slotOf [256]slot
	// runs has, for each slot, how many from it on are all wanted (positive) or
	// all unwanted (negative). A run stops before the end of the row.
	runs   []int32
	wanted []bool
	width  int // of a row in out
	target int // rows in a batch

	out    []byte
	filled int // bytes of out
	rows   int // whole rows in out
	slot   int // the next in the row
	ended  bool
}

func (d *decoder) newExpander(in *bufio.Reader, wanted []bool, width int) *expander {
	e := &expander{in: in, wanted: wanted, runs: make([]int32, len(wanted)), width: width, target: d.batchRows(width)}
	e.out = make([]byte, e.target*width+groupSize*slotSize) // a group may run past the last row
	for code := range e.slotOf {
		d.Order.PutUint64(e.slotOf[code][:], math.Float64bits(float64(code)-d.bias))
	}
	d.Order.PutUint64(e.slotOf[blankCode][:], blankSlot)
	d.Order.PutUint64(e.slotOf[missingCode][:], math.Float64bits(d.systemMissing))
	for i := len(wanted) - 2; i >= 0; i-- {
		if wanted[i] {
			e.runs[i] = max(e.runs[i+1], 0) + 1
		} else {
			e.runs[i] = min(e.runs[i+1], 0) - 1
		}
	}
	return e
}

func (e *expander) next() ([]byte, error) {
	e.filled = copy(e.out, e.out[e.rows*e.width:e.filled])
	e.rows = 0
	var err error
	for e.rows < e.target && err == nil {
		var window []byte
		window, err = e.in.Peek(max(longestGroup, e.in.Buffered()))
		n := e.expand(window)
		e.in.Discard(n)
		switch {
		case err != nil && err != io.EOF:
		case e.ended && e.slot == 0:
			err = io.EOF
		case !e.ended && n > 0:
			err = nil
		case e.slot > 0 || len(window) > 0:
			err = io.ErrUnexpectedEOF
		}
	}
	return e.out[:e.rows*e.width], err
}

// matches has the top bit set in each byte of group that equals code.
func matches(group uint64, code byte) uint64 {
	const low = 0x7f * eachByte
	x := group ^ uint64(code)*eachByte
	return ^((x&low + low) | x | low)
}

// holds is not zero if some byte of group equals code. It is quicker than matches.
func holds(group uint64, code byte) uint64 {
	x := group ^ uint64(code)*eachByte
	return (x - eachByte) &^ x & (0x80 * eachByte)
}

// expand decodes whole groups until the batch is full, and returns the bytes it used.
func (e *expander) expand(window []byte) int {
	at, slot, filled := 0, e.slot, e.filled
	for at+groupSize <= len(window) && e.rows < e.target && !e.ended {
		group := binary.LittleEndian.Uint64(window[at:])
		literals := matches(group, literalCode)
		end := at + groupSize + slotSize*bits.OnesCount64(literals)
		if end > len(window) {
			break
		}
		// Most groups lie within a run, and are passed over or looked up whole.
		full := holds(group, padCode)|holds(group, endCode) == 0
		switch run := e.runs[slot]; {
		case full && run <= -groupSize:
			slot += groupSize
		case full && run >= groupSize:
			out := (*[groupSize * slotSize]byte)(e.out[filled:])
			for i, code := range [groupSize]byte(window[at:]) {
				*(*[slotSize]byte)(out[i*slotSize:]) = e.slotOf[code]
			}
			for from := at + groupSize; literals != 0; literals, from = literals&(literals-1), from+slotSize {
				*(*[slotSize]byte)(out[bits.TrailingZeros64(literals)&^7:]) = [slotSize]byte(window[from:])
			}
			slot, filled = slot+groupSize, filled+len(out)
		default:
			slot, filled = e.expandGroup(window[at:end], slot, filled)
		}
		at = end
	}
	e.slot, e.filled = slot, filled
	return at
}

// expandGroup decodes a group code by code, and returns slot and filled after it.
func (e *expander) expandGroup(group []byte, slot, filled int) (int, int) {
	literals := group[groupSize:]
	for _, code := range group[:groupSize] {
		value := &e.slotOf[code]
		switch code {
		case padCode:
			continue
		case endCode:
			e.ended = true
			return slot, filled
		case literalCode:
			value, literals = (*[slotSize]byte)(literals), literals[slotSize:]
		}
		if e.wanted[slot] {
			*(*[slotSize]byte)(e.out[filled:]) = *value
			filled += slotSize
		}
		if slot++; slot == len(e.wanted) {
			slot = 0
			e.rows++
		}
	}
	return slot, filled
}
