package survey

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"sync"
)

// A builder collects a column row by row. The zero builder is ready for use.
type builder struct {
	cells
	// These find a code's index in listed.
	small   [256]uint8 // whole numbers from smallest on
	numbers map[uint64]uint8
	texts   textSet
}

const smallest = -32

// grow makes room for n more rows.
func (b *builder) grow(n int) {
	if b.wide != nil {
		b.wide = withRoom(b.wide, n)
	} else {
		b.narrow = withRoom(b.narrow, n)
	}
}

// withRoom is slices.Grow, but leaves the new room untouched, so that the
// operating system need not allocate pages that are never used.
func withRoom[T uint8 | float64 | code](s []T, n int) []T {
	if cap(s)-len(s) >= n {
		return s
	}
	return append(make([]T, 0, len(s)+max(n, len(s)/2)), s...)
}

// addBlank appends a row with no answer.
func (b *builder) addBlank() { b.addIndex(0) }

// addNumber appends a number. NaN is no answer.
func (b *builder) addNumber(x float64) {
	if b.wide == nil {
		if index, ok := b.numberIndex(x); ok {
			b.narrow = append(b.narrow, index)
			return
		}
		b.widen()
	}
	if math.IsNaN(x) {
		x = box(0)
	} else if x == 0 {
		x = 0 // not -0
	}
	b.wide = append(b.wide, x)
}

// addText appends a text, which it copies if it is new. "" is no answer.
func (b *builder) addText(s string) {
	if index := b.findText(s); index != 0 {
		b.addIndex(index)
	} else if k := textCode(s); k.numeric {
		b.addNumber(k.number)
	} else {
		b.addIndex(b.listText(strings.Clone(s)))
	}
}

func (b *builder) add(k code) {
	if k.numeric {
		b.addNumber(k.number)
	} else {
		b.addIndex(b.textIndex(k.text))
	}
}

func (b *builder) addIndex(index uint32) {
	if b.wide != nil {
		b.wide = append(b.wide, box(index))
	} else {
		b.narrow = append(b.narrow, uint8(index))
	}
}

// numberIndex lists x if it is new, and fails if a byte has no room for it.
func (b *builder) numberIndex(x float64) (index uint8, ok bool) {
	slot := int(x) - smallest
	isSmall := uint(slot) < uint(len(b.small)) && float64(slot+smallest) == x
	if isSmall {
		index = b.small[slot]
	} else if math.IsNaN(x) {
		return 0, true
	} else {
		index = b.numbers[math.Float64bits(x)]
	}
	if index != 0 || len(b.listed) == maxNarrow {
		return index, index != 0
	}
	b.listed = append(b.listed, numberCode(x))
	index = uint8(len(b.listed))
	if isSmall {
		b.small[slot] = index
		return index, true
	}
	if b.numbers == nil {
		b.numbers = map[uint64]uint8{}
	}
	b.numbers[math.Float64bits(x)] = index
	return index, true
}

// findText returns the index of s, or 0 if it is not listed.
func (b *builder) findText(s string) uint32 { return b.texts.find(s, b.listed) }

// textIndex lists s if it is new.
func (b *builder) textIndex(s string) uint32 {
	index := b.findText(s)
	if index == 0 {
		return b.listText(s)
	}
	return index
}

// listText lists a new text, and widens the cells if it must. It keeps s.
func (b *builder) listText(s string) uint32 {
	if s == "" {
		return 0
	}
	if b.wide == nil && len(b.listed) == maxNarrow {
		b.widen()
	}
	b.listed = append(b.listed, code{text: s})
	b.texts.len, b.texts.greatest = b.texts.len+1, max(b.texts.greatest, s)
	return uint32(len(b.listed))
}

func (b *builder) widen() {
	var table [256]float64
	for index := range len(b.listed) + 1 {
		table[index] = box(uint32(index))
		if k := b.codeAt(uint32(index)); k.numeric {
			table[index] = k.number
		}
	}
	b.wide = make([]float64, len(b.narrow), cap(b.narrow)+1)
	translate(b.wide, b.narrow, &table)
	b.narrow, b.numbers = nil, nil
}

// addCells appends all rows of src, each code replaced by f of it.
func (b *builder) addCells(src *cells, f func(code) code) {
	mapped := make([]code, len(src.listed))
	for i, k := range src.listed {
		mapped[i] = f(k)
	}
	b.addMapped(src, mapped, f)
}

// addMapped is addCells, given f of each code that src lists.
func (b *builder) addMapped(src *cells, mapped []code, f func(code) code) {
	forBlank := f(blank)
	if src.wide == nil && forBlank == blank {
		if table, ok := b.narrowIndexes(mapped); ok {
			b.grow(len(src.narrow))
			start := len(b.narrow)
			b.narrow = b.narrow[:start+len(src.narrow)]
			translate(b.narrow[start:], src.narrow, &table)
			return
		}
	}
	addListed := func(index uint32) {
		if index == 0 {
			b.add(forBlank)
		} else {
			b.add(mapped[index-1])
		}
	}
	for _, index := range src.narrow {
		addListed(uint32(index))
	}
	for _, x := range src.wide {
		if isBox(x) {
			addListed(unbox(x))
		} else {
			b.add(f(unlisted(x)))
		}
	}
}

// narrowIndexes lists the codes, and fails if the cells cannot stay narrow.
func (b *builder) narrowIndexes(codes []code) (table [256]uint8, ok bool) {
	for i, k := range codes {
		if b.wide != nil {
			break
		}
		if !k.numeric {
			table[i+1] = uint8(b.textIndex(k.text))
		} else if table[i+1], ok = b.numberIndex(k.number); !ok {
			return table, false
		}
	}
	return table, b.wide == nil
}

// column ends the building. It sorts the list of narrow cells, so that an
// ordinary item's bytes are already its answers' numbers.
func (b *builder) column(name string) *Column {
	c := &Column{name: name, cells: b.cells}
	if all := b.cells; all.wide != nil {
		c.whole = wholeColumn{filled: all.len(), wideCodes: sync.OnceValue(all.distinct)}
		return c
	}
	c.listed = slices.SortedFunc(slices.Values(b.listed), compareCodes)
	if !slices.Equal(c.listed, b.listed) {
		var table [256]uint8
		for i, k := range b.listed {
			sorted, _ := slices.BinarySearchFunc(c.listed, k, compareCodes)
			table[i+1] = uint8(sorted + 1)
		}
		translate(c.narrow, c.narrow, &table)
	}
	c.whole.filled = len(c.narrow) - bytes.Count(c.narrow, []byte{0})
	return c
}

// fileColumn ends the building of a column that was read from a file, and is
// therefore checked for suspect codes when it is used. Stata's ".a" to ".z" are missing.
func (b *builder) fileColumn(v Variable) *Column {
	c := b.column(v.Name).Labeled(v.Label, v.ValueLabels...)
	c.guarded = true
	c.ranges = slices.Clone(v.MissingRanges)
	c.declared = map[code]status{}
	for _, s := range v.Missing {
		c.declared[textCode(s)] = missing
	}
	for _, k := range c.listed {
		if isStataMissing(k.text) {
			c.declared[k] = missing
		}
	}
	return c
}
