package resample

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// smallestMatch is the least size at which groups are matched. Below it, intervals
// and tests hold only for a statistic of few parameters.
func (m *matching) smallestMatch() float64 {
	if m.fewParameters {
		return 25
	}
	return 40
}

// effectiveSizes finds the size of the simple random sample that would give each
// block the variance that it has under the design. No seed enters.
func (m *matching) effectiveSizes(ctx context.Context, g *matchedGroup) error {
	meanWeight := g.weight / float64(len(g.weights))
	simple := slices.Repeat([]float64{1}, len(g.Blocks))
	actual := simple
	if m.samples[g.sample].frame.Unit != nil || floats.Min(g.weights) < floats.Max(g.weights) {
		parts, err := m.designParts(ctx, g)
		if err != nil {
			return err
		}
		actual = g.blockVariances(parts)
		if parts, err = m.simpleParts(ctx, g, meanWeight); err != nil {
			return err
		}
		simple = g.blockVariances(parts)
	}
	g.least = math.Inf(1)
	for b, block := range g.Blocks {
		size := math.NaN()
		// A block that does not vary would show only rounding.
		if block.Weight > 0 && actual[b] > 1e-20 && simple[b] > 1e-20 {
			size = block.Weight / meanWeight * simple[b] / actual[b]
			if !block.Minor {
				g.least = min(g.least, size)
			}
		}
		g.sizes = append(g.sizes, size)
	}
	return nil
}

// simpleParts divide the error of a simple random sample of the group's size.
// Rows vary so when they have independent signs, and the roots of their weights.
func (m *matching) simpleParts(ctx context.Context, g *matchedGroup, meanWeight float64) ([][]float64, error) {
	rng, roots := rand.New(rand.NewPCG(1, 1)), make([]float64, len(g.rows))
	for i, w := range g.weights {
		roots[i] = sign(rng) * math.Sqrt(w) * math.Sqrt(meanWeight)
	}
	size := (len(g.rows) + m.draws - 1) / m.draws
	return m.parts(ctx, g, (len(g.rows)+size-1)/size, func() changer {
		return func(i int, change []float64) bool {
			from, to := i*size, min((i+1)*size, len(g.rows))
			clear(change)
			g.Add(change, g.rows[from:to], roots[from:to])
			return true
		}
	})
}

func (g *matchedGroup) blockVariances(parts [][]float64) []float64 {
	variances := make([]float64, len(g.Blocks))
	for _, part := range parts {
		for b, block := range g.Blocks {
			variances[b] += floats.Dot(part[:block.Len], part[:block.Len])
			part = part[block.Len:]
		}
	}
	return variances
}

// chooseSize sets the matched size, and returns the groups that are large enough for it.
func (m *matching) chooseSize() (measured []*matchedGroup) {
	r, needed, least := m.result, 2*max(m.Size, m.smallestMatch()), math.Inf(1)
	for _, g := range m.groups {
		var reason error
		size := min(g.least, float64(len(g.rows)))
		switch r.Groups[g.index].EffectiveSize = g.least; {
		case r.at(0, g.index).DF < 1:
			reason = errors.New("the group lies in too few sampling units")
		case math.IsInf(g.least, 1):
			reason, r.Groups[g.index].EffectiveSize = errors.New("the group's answers do not vary"), math.NaN()
		case size < needed*(1-1e-9):
			reason = fmt.Errorf("the group is too small: its effective size is %.0f where it is least, and %.0f are needed", math.Floor(size), needed)
		default:
			measured, least = append(measured, g), min(least, g.least)
			continue
		}
		for k := range r.Measures {
			r.at(k, g.index).withhold(reason)
		}
	}
	if r.Size = m.Size; m.Size == 0 && measured != nil {
		r.Size = math.Floor(least/2 + 1e-6)
	}
	return measured
}

// plan gives the group the series that bring it down to the matched size.
//
// A block with the variance of n respondents needs c² = n/size − 1 times that
// variance more. Sign flips give the c of the least block to all, and a simple
// random sample makes up the rest. Where c is large, sign flips lack the skewness
// of a small sample, and serve only for the variance. The mean then comes from a
// series that has little of them, and is longer because the group is more precise.
func (g *matchedGroup) plan(size float64, factorials int) {
	needed := g.least * g.shortfall(g.least, size)
	g.forVariance = g.series(size, needed, factorials)
	if g.forMean = g.forVariance; needed > 2 {
		g.forMean = g.series(size, 1, int(float64(factorials)*min(8, needed/3)))
	}
}

// series adds noise of c² times the design's variance, and makes up the rest.
func (g *matchedGroup) series(size, c2 float64, factorials int) *series {
	s := &series{factorials: factorials, size: size, design: math.Sqrt(c2)}
	for b, block := range g.Blocks {
		n, share := g.sizes[b], block.Weight/g.weight
		if math.IsNaN(n) {
			n, share = g.least, 1
		}
		missing := max(0, g.shortfall(n, size)-c2/n)
		s.simple = append(s.simple, slices.Repeat([]float64{math.Sqrt(missing * share * float64(drawnRows(size)))}, block.Len)...)
	}
	if !slices.ContainsFunc(s.simple, func(factor float64) bool { return factor > 1e-6 }) {
		s.simple = nil
	}
	return s
}
