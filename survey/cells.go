package survey

import (
	"math"
	"slices"
	"strconv"
)

// cells stores a column's rows. With at most maxNarrow distinct codes, a row
// is a byte that indexes listed. With more, a row is a float64: a number
// stands for itself, and a NaN carries an index of listed in its low bits.
// Indexes count from 1, and 0 is a blank.
//
// Once a wide column lists one id such as 0007, a NaN may also carry the width
// and the digits of another. Listing them all would take three times as long.
type cells struct {
	narrow []uint8
	wide   []float64
	listed []code
}

const maxNarrow = math.MaxUint8

func box(index uint32) float64 { return math.Float64frombits(0x7ff8<<48 | uint64(index)) }
func unbox(x float64) uint32   { return uint32(math.Float64bits(x)) }
func isBox(x float64) bool     { return math.Float64bits(x)>>32 == 0x7ff8<<16 }

const paddedBits = 47 // hold 14 digits

// packPadded returns the cell of 2 to 15 digits, of which the first is a zero.
func packPadded(s string) (x float64, ok bool) {
	if len(s) < 2 || len(s) > 15 || s[0] != '0' {
		return 0, false
	}
	var n uint64
	for i := range len(s) {
		if s[i]-'0' > 9 {
			return 0, false
		}
		n = 10*n + uint64(s[i]-'0')
	}
	return math.Float64frombits(0x7ff8<<48 | uint64(len(s))<<paddedBits | n), true
}

// unlisted returns the code of a wide cell that is no box.
func unlisted(x float64) code {
	if !math.IsNaN(x) {
		return code{number: x, numeric: true}
	}
	width, digits := math.Float64bits(x)>>paddedBits&15, strconv.FormatUint(math.Float64bits(x)&(1<<paddedBits-1), 10)
	return code{text: "000000000000000"[:int(width)-len(digits)] + digits}
}

func (c *cells) len() int { return len(c.narrow) + len(c.wide) }

func (c *cells) codeAt(index uint32) code {
	if index == 0 {
		return blank
	}
	return c.listed[index-1]
}

func (c *cells) at(row int) code {
	switch {
	case c.wide == nil:
		return c.codeAt(uint32(c.narrow[row]))
	case isBox(c.wide[row]):
		return c.codeAt(unbox(c.wide[row]))
	}
	return unlisted(c.wide[row])
}

// mapCells returns f of every row's code. It calls f once for each listed
// code, not once a row.
func mapCells[T bool | uint8 | int32 | float64](c *cells, f func(code) T) []T {
	byIndex := make([]T, max(len(c.listed), maxNarrow)+1)
	for index := range len(c.listed) + 1 {
		byIndex[index] = f(c.codeAt(uint32(index)))
	}
	out := make([]T, c.len())
	translate(out, c.narrow, (*[256]T)(byIndex))
	for row, x := range c.wide {
		if isBox(x) {
			out[row] = byIndex[unbox(x)]
		} else {
			out[row] = f(unlisted(x))
		}
	}
	return out
}

// spelled returns a function that gives spell of a row's code. For narrow cells
// it calls spell once for each code.
func (c *cells) spelled(spell func(code) string) func(row int) string {
	if c.wide != nil {
		return func(row int) string { return spell(c.at(row)) }
	}
	texts := make([]string, len(c.listed)+1)
	for index := range texts {
		texts[index] = spell(c.codeAt(uint32(index)))
	}
	return func(row int) string { return texts[c.narrow[row]] }
}

// translate sets dst[i] to table[src[i]].
func translate[T bool | uint8 | int32 | float64](dst []T, src []uint8, table *[256]T) {
	dst = dst[:len(src)]
	i := 0
	for ; i+8 <= len(src); i += 8 {
		d, s := (*[8]T)(dst[i:]), (*[8]uint8)(src[i:])
		d[0], d[1], d[2], d[3] = table[s[0]], table[s[1]], table[s[2]], table[s[3]]
		d[4], d[5], d[6], d[7] = table[s[4]], table[s[5]], table[s[6]], table[s[7]]
	}
	for ; i < len(src); i++ {
		dst[i] = table[src[i]]
	}
}

// pick returns the given rows.
func (c *cells) pick(rows []int32) cells {
	if c.wide != nil {
		return cells{wide: gather(c.wide, rows), listed: c.listed}
	}
	return cells{narrow: gather(c.narrow, rows), listed: c.listed}
}

func gather[T uint8 | int32 | float64](src []T, rows []int32) []T {
	out := make([]T, len(rows))
	for i, row := range rows {
		out[i] = src[row]
	}
	return out
}

// pickOrBlank returns the given rows, and a blank for each -1.
func (c *cells) pickOrBlank(rows []int32) cells {
	if c.wide != nil {
		return cells{wide: gatherOr(c.wide, rows, box(0)), listed: c.listed}
	}
	return cells{narrow: gatherOr(c.narrow, rows, 0), listed: c.listed}
}

func gatherOr[T uint8 | float64](src []T, rows []int32, absent T) []T {
	out := make([]T, len(rows))
	for i, row := range rows {
		out[i] = absent
		if row >= 0 {
			out[i] = src[row]
		}
	}
	return out
}

// distinct returns the codes of wide cells in ascending order.
func (c *cells) distinct() []code {
	numbers := slices.DeleteFunc(slices.Clone(c.wide), math.IsNaN)
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	codes := make([]code, 0, len(numbers)+len(c.listed))
	for _, x := range numbers {
		codes = append(codes, numberCode(x))
	}
	for _, k := range c.listed {
		if k.isText() {
			codes = append(codes, k)
		}
	}
	for _, x := range c.wide {
		if math.IsNaN(x) && !isBox(x) {
			codes = append(codes, unlisted(x))
		}
	}
	slices.SortFunc(codes[len(numbers):], compareCodes)
	return slices.Compact(codes)
}
