package survey

import (
	"math"
	"slices"

	"github.com/polarimeter-go/polarimeter/internal/statfile"
)

// A statBuilder builds a column from what a Stata or SPSS decoder gives.
type statBuilder struct {
	builder
	promised int // rows, by a header that may lie
	seen     *seenNumbers
}

// seenNumbers caches the indexes of numbers by their bits. It treats answers and
// missing values alike, as a branch between them could not be predicted.
// Keys are relative to the plain NaN, so that a zero entry truly says "blank".
type seenNumbers struct {
	keys    [64]uint64
	indexes [64]uint8
}

func seenKey(x float64) (key uint64, slot uint64) {
	key = math.Float64bits(x) ^ math.Float64bits(statfile.Missing(0))
	return key, (key>>44 ^ key) * 0x9e3779b97f4a7c15 >> 58
}

// addNumbers appends a batch of a numeric variable's rows.
func (b *statBuilder) addNumbers(values []float64) {
	rows := b.len()
	if cap(b.narrow)+cap(b.wide) < rows+len(values) {
		// The promise is believed only as far as the rows so far bear it out.
		b.grow(len(values) + max(0, min(3*rows, b.promised-rows-len(values))))
	}
	if b.seen == nil && rows+len(values) >= 64 { // so many rows pay for it
		b.seen = new(seenNumbers)
	}
	for ; len(values) > 0; values = values[1:] {
		cached := b.seen != nil && b.wide == nil
		if cached {
			if values = values[b.addSeen(values):]; len(values) == 0 {
				return
			}
		}
		if x := values[0]; math.IsNaN(x) {
			b.add(statNumberCode(x))
		} else {
			b.addNumber(x)
		}
		if cached && b.wide == nil {
			key, slot := seenKey(values[0])
			b.seen.keys[slot], b.seen.indexes[slot] = key, b.narrow[len(b.narrow)-1]
		}
	}
}

// addSeen appends values up to the first that is not cached, and returns how many.
func (b *statBuilder) addSeen(values []float64) (n int) {
	seen, rows := b.seen, len(b.narrow)
	room := b.narrow[rows : rows+len(values)]
	for ; n < len(values); n++ {
		key, slot := seenKey(values[n])
		if seen.keys[slot] != key {
			break
		}
		room[n] = seen.indexes[slot]
	}
	b.narrow = b.narrow[:rows+n]
	return n
}

// addTexts sets all rows of a text variable, looking up each distinct text once.
func (b *statBuilder) addTexts(texts statfile.Texts) {
	distinct := len(texts.Values)
	b.listed = make([]code, 0, distinct)
	indexes, numbers := make([]uint32, distinct), slices.Repeat([]float64{math.NaN()}, distinct)
	for i, s := range texts.Values {
		if k := textCode(s); k.numeric {
			numbers[i] = k.number
		} else {
			indexes[i] = b.textIndex(s)
		}
	}
	b.grow(len(texts.Index))
	for _, i := range texts.Index {
		if indexes[i] != 0 {
			b.addIndex(indexes[i])
		} else {
			b.addNumber(numbers[i])
		}
	}
}
