package resample

import (
	"cmp"
	"context"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/polarimeter-go/polarimeter/internal/stream"
)

// Replicates come in factorials. The sampling units fall into four classes, each class
// draws signs for its units, and a factorial takes all 16 ways to keep or reverse the
// four draws. So every replicate flips each unit by exactly ±1, as sampling would, and the
// noise of two replicates has the correlation 1/2, 0, −1/2 or −1, from which the variance follows.
const (
	classes  = 4
	patterns = 1 << classes
)

// A series is a set of replicates of one group.
type series struct {
	factorials int
	// size is the number of respondents whose noise they have, or 0 for no set number.
	size float64
	// design multiplies the noise of the sign flips. simple multiplies, for each
	// parameter, that of a simple random sample; it is nil if none is needed.
	design float64
	simple []float64
	values [][]float64 // by measure, then by replicate
}

// replicate measures every replicate of a group's series. The groups of a sample
// get the same signs, which is what makes their covariance right.
func (m *matching) replicate(ctx context.Context, g *matchedGroup, all ...*series) error {
	draws, err := m.designParts(ctx, g)
	if err != nil {
		return cmp.Or(stopped(ctx), g.wrap(err))
	}
	shared := seedOf(m.Seed, g.sample)
	byClass := flipSigns(draws, rand.New(stream.New(shared, -1)))
	for _, s := range all {
		s.values = make([][]float64, len(m.result.Measures))
		for k := range s.values {
			s.values[k] = make([]float64, s.factorials*patterns)
		}
		err := m.progress.pool(m.Workers, patterns).RunWith(ctx, s.factorials, func() func(int) error {
			w := g.newFactorialWorker(s, byClass)
			return func(h int) error {
				return safely(func() error { return w.measure(ctx, h, rand.New(stream.New(seedOf(shared, g.index), h))) })
			}
		})
		if err != nil {
			return cmp.Or(stopped(ctx), g.wrap(err))
		}
	}
	return nil
}

// A factorialWorker holds the memory of one goroutine.
type factorialWorker struct {
	group  *matchedGroup
	series *series
	draws  [classes][][]float64

	parameters, noise, sums, weights, values []float64
	rows                                     []int32
}

func (g *matchedGroup) newFactorialWorker(s *series, draws [classes][][]float64) *factorialWorker {
	return &factorialWorker{
		group: g, series: s, draws: draws,
		parameters: make([]float64, len(g.full)), noise: make([]float64, len(g.full)), sums: make([]float64, len(g.total)),
		weights: make([]float64, drawnRows(s.size)), rows: make([]int32, drawnRows(s.size)), values: make([]float64, len(s.values)),
	}
}

// measure takes the values of factorial h.
func (w *factorialWorker) measure(ctx context.Context, h int, rng *rand.Rand) error {
	g, s, n := w.group, w.series, len(w.draws[0])
	for pattern := range patterns {
		copy(w.parameters, g.full)
		for class, draws := range w.draws {
			// When the draws run out, they are combined anew.
			floats.AddScaled(w.parameters, s.design*float64(1-2*(pattern>>class&1)), draws[(h+h/n*class)%n])
		}
		if s.simple != nil {
			if err := g.simpleNoise(w.noise, w.sums, w.rows, w.weights, s.size, rng); err != nil {
				return err
			}
			for j, factor := range s.simple {
				w.parameters[j] += factor * w.noise[j]
			}
		}
		if err := cmp.Or(ctx.Err(), g.Measure(w.parameters, s.size, w.values)); err != nil {
			return err
		}
		for k, value := range w.values {
			s.values[k][h*patterns+pattern] = value
		}
	}
	return nil
}
