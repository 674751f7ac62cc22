package resample

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// findExcess compares real small samples of the group with the linear noise that stands for them.
//
// A real sample's correlations rest on its own margins, and it lacks some answers
// altogether. So they err a little more than is linear in its respondents: at size n,
// as if their variance were 1 + excess/n times as large. That is a small share of one
// correlation's error, but a measure that sums thousands of them is biased by many standard errors.
func (m *matching) findExcess(ctx context.Context, g *matchedGroup) error {
	if g.OfSample == nil {
		return nil
	}
	leastShare := 1.0
	for _, block := range g.Blocks {
		if block.Weight > 0 && !block.Minor {
			leastShare = min(leastShare, block.Weight/g.weight)
		}
	}
	size := min(urnSize/8, int(float64(drawnRows(m.result.Size))/leastShare))

	// Drawing each row of the urn once balances the samples' margins. No seed enters.
	rows := slices.Clone(g.urn.rows)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	ones, counts, change := slices.Repeat([]float64{1}, size), make([]float64, len(g.total)), make([]float64, len(g.total))
	sampled, linear := make([]float64, len(g.full)), make([]float64, len(g.full))
	realErrors, linearErrors := make([]meanAbsolute, len(g.Blocks)), make([]meanAbsolute, len(g.Blocks))
	for k := range min(m.draws, urnSize/size) {
		clear(counts)
		g.Add(counts, rows[k*size:][:size], ones)
		floats.ScaleTo(change, -1, g.urn.sums)
		floats.AddScaled(change, g.weight/float64(size), counts)
		if err := errors.Join(ctx.Err(), g.deviation(linear, change), g.OfSample(counts, sampled)); err != nil {
			return err
		}
		floats.Sub(sampled, g.full)
		at := 0
		for b, block := range g.Blocks {
			realErrors[b].add(sampled[at:][:block.Len])
			linearErrors[b].add(linear[at:][:block.Len])
			at += block.Len
		}
	}
	var sum, parameters float64
	for b, block := range g.Blocks {
		if ratio := realErrors[b].value() / linearErrors[b].value(); !block.Minor && ratio < math.Inf(1) {
			sum += float64(block.Len) * (ratio*ratio - 1) * float64(size) * block.Weight / g.weight
			parameters += float64(block.Len)
		}
	}
	g.excess = max(-m.result.Size/4, min(m.result.Size, sum/max(1, parameters)))
	return nil
}

// meanAbsolute averages the absolute values of the numbers that are not NaN.
type meanAbsolute struct{ sum, count float64 }

func (a *meanAbsolute) add(numbers []float64) {
	for _, x := range numbers {
		if !math.IsNaN(x) {
			a.sum, a.count = a.sum+math.Abs(x), a.count+1
		}
	}
}

func (a meanAbsolute) value() float64 { return a.sum / a.count }

// shortfall is the variance that takes a block from n respondents to size, in units of that of one respondent.
func (g *matchedGroup) shortfall(n, size float64) float64 {
	return (1/size - 1/n) * (1 + g.excess/size + g.excess/n)
}
