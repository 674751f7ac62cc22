package survey

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
)

// A Column holds one variable's cells, with its labels and declarations.
// A column with at most 255 distinct codes takes a byte a cell.
// Columns are immutable.
type Column struct {
	name, label string
	cells
	codebook
	whole wholeColumn

	sharedSuspects func() []code // one search for all groups of a split; may be nil
}

// wholeColumn is what a subset remembers of the column it was taken from, so
// that all groups of a table are checked alike and share one scale.
type wholeColumn struct {
	filled    int           // no fewer than the rows that are not blank
	wideCodes func() []code // nil for narrow cells, which list their codes
	packsIDs  bool          // wide cells may hold padded ids that are not listed
}

// A Number is any of Go's integer and floating-point types.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 |
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64
}

// Numbers returns a column of a copy of values. NaN is no answer. An integer
// beyond ±2⁵³, which a float64 would round, is held as the text of its digits.
func Numbers[T Number](name string, values []T) *Column {
	var b builder
	b.grow(len(values))
	isInteger := T(1)/2 == 0
	isHuge := func(v T) bool { return isInteger && math.Abs(float64(v)) >= maxExact }
	// Small whole numbers that have been seen before need no call.
	rows, n := b.narrow[:len(values)], 0
	for ; n < len(values); n++ {
		v := values[n]
		slot := uint8(int(v) - smallest)
		index := b.small[slot]
		if index == 0 || float64(v) != float64(int(slot)+smallest) {
			if isHuge(v) {
				break
			}
			var ok bool
			if index, ok = b.numberIndex(float64(v)); !ok {
				break
			}
		}
		rows[n] = index
	}
	b.narrow = rows[:n]
	for _, v := range values[n:] {
		switch {
		case !isHuge(v):
			b.addNumber(float64(v))
		case v < 0:
			b.addText(strconv.FormatInt(int64(v), 10))
		default:
			b.addText(strconv.FormatUint(uint64(v), 10))
		}
	}
	return b.column(name)
}

// Texts returns a column of text answers. "" is no answer. A text that is a
// number as a codebook writes it, such as "3" but not "03", is that number.
func Texts(name string, values []string) *Column {
	var b builder
	b.grow(len(values))
	for _, s := range values {
		b.addText(s)
	}
	return b.column(name)
}

// clone returns a copy to modify. Its maps and slices are still shared.
func (c *Column) clone() *Column {
	var out Column
	if c != nil {
		out = *c
	}
	out.sharedSuspects = nil
	return &out
}

// Named returns the column under another name. [Table.Rename] does so in a table.
func (c *Column) Named(name string) *Column {
	out := c.clone()
	out.name = name
	return out
}

// Labeled returns the column with the given label and value labels in place
// of those it had.
func (c *Column) Labeled(label string, valueLabels ...Answer) *Column {
	out := c.clone()
	out.label, out.labels = label, make(map[code]string, len(valueLabels))
	for _, a := range valueLabels {
		if a.Code != "" {
			out.labels[textCode(a.Code)] = a.Label
		}
	}
	return out
}

// Len returns the number of rows.
func (c *Column) Len() int {
	if c == nil {
		return 0
	}
	return c.len()
}

// Cell returns the code in a row, counted from 0, and whether it is missing.
// A code that is declared missing, such as "9" or Stata's ".d", is returned as
// it stands. A blank cell, or a row outside the column, gives "" and true.
func (c *Column) Cell(row int) (code string, missing bool) {
	if row < 0 || row >= c.Len() {
		return "", true
	}
	k := c.at(row)
	return k.String(), c.isMissing(k)
}

// A Variable describes a column, as a codebook does.
type Variable struct {
	Name, Label string
	// ValueLabels holds the labeled codes, whether or not they occur.
	ValueLabels []Answer
	// Missing and MissingRanges hold the codes that are declared missing.
	Missing       []string
	MissingRanges []Range
	// Valid, unless it is empty, holds the only codes that are answers.
	Valid []string
}

// A Range is the numbers from Lower to Upper, both included. Either may be infinite.
type Range struct{ Lower, Upper float64 }

// Variable returns the column's name, labels and declarations.
func (c *Column) Variable() Variable {
	c = c.clone()
	v := Variable{Name: c.name, Label: c.label, MissingRanges: slices.Clone(c.ranges)}
	v.ValueLabels = c.labeled(slices.SortedFunc(maps.Keys(c.labels), compareCodes))
	for _, k := range slices.SortedFunc(maps.Keys(c.declared), compareCodes) {
		if c.declared[k] == missing {
			v.Missing = append(v.Missing, k.String())
		}
	}
	for _, k := range c.scale {
		v.Valid = append(v.Valid, k.String())
	}
	return v
}

// A Frequency says how many rows hold a code.
type Frequency struct {
	Answer
	Count   int
	Missing bool
}

// String returns the answer and its count.
func (f Frequency) String() string {
	if f.Missing {
		return fmt.Sprintf("%s: %d missing", cmp.Or(f.Answer.String(), "blank"), f.Count)
	}
	return fmt.Sprintf("%s: %d", f.Answer, f.Count)
}

// Frequencies counts every code that occurs: first the answers, in scale
// order, then the missing codes, then the blank cells under the code "".
// It does not check the column, so it also shows a column with suspect codes.
func (c *Column) Frequencies() []Frequency {
	c = c.clone()
	codes := slices.Concat(c.answers(), filter(c.codes(), c.isMissing), []code{blank})
	counts := make([]int, len(codes))
	for _, i := range c.indexIn(codes) {
		counts[i]++
	}
	var out []Frequency
	for i, k := range codes {
		if counts[i] > 0 {
			out = append(out, Frequency{c.answer(k), counts[i], c.isMissing(k)})
		}
	}
	return out
}

// codes returns the whole column's codes, ascending. The slice is shared.
func (c *Column) codes() []code {
	if c.whole.wideCodes != nil {
		return c.whole.wideCodes()
	}
	return c.listed
}

// texts returns the whole column's texts, without sorting a column of measurements.
func (c *Column) texts() []code {
	if c.whole.packsIDs {
		return filter(c.codes(), code.isText)
	}
	return filter(c.listed, code.isText)
}

// answers returns the whole column's codes that are not missing, in scale order.
func (c *Column) answers() []code {
	if c.ranked {
		return filter(c.scale, c.holds)
	}
	return filter(c.codes(), c.isAnswer)
}

// holds reports whether k occurs in the whole column.
func (c *Column) holds(k code) bool {
	_, ok := slices.BinarySearchFunc(c.codes(), k, compareCodes)
	return ok && k != blank
}

// knows reports whether k occurs, is labeled or is declared, and so is not mistyped.
func (c *Column) knows(k code) bool {
	return c.holds(k) || c.labels[k] != "" || c.declared[k] != undeclared
}

// indexIn returns each row's index in codes, or -1.
func (c *Column) indexIn(codes []code) []int32 {
	ranks := rank(codes)
	return mapCells(&c.cells, func(k code) int32 { return ranks[k] - 1 })
}

// rank numbers the codes from 1.
func rank(codes []code) map[code]int32 {
	ranks := make(map[code]int32, len(codes))
	for i, k := range codes {
		ranks[k] = int32(i + 1)
	}
	return ranks
}

// filter returns a new slice of the codes that pass.
func filter(codes []code, pass func(code) bool) []code {
	return slices.DeleteFunc(slices.Clone(codes), func(k code) bool { return !pass(k) })
}
