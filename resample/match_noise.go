package resample

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/polarimeter-go/polarimeter/internal/parallel"
)

// maxDraws is the most independent parts of a group's noise, and the number of
// its draws. More units are pooled, so that cost stops growing with the sample.
const maxDraws = 512

// drawsFor returns a power of two, lower than maxDraws if the draws of so many parameters would pass a gigabyte.
func drawsFor(parameters int) int {
	return max(classes, min(maxDraws, 1<<bits.Len(uint(maxCovariances/max(1, parameters)))/2))
}

func sign(rng *rand.Rand) float64 { return float64(int(rng.Uint64()&2) - 1) }

// deviation sets dst to the linear effect on the parameters of a change in the
// sums, which it overwrites. An undefined parameter does not move.
func (g *matchedGroup) deviation(dst, change []float64) error {
	const step = 1.0 / 16
	floats.AddScaledTo(change, g.total, step, change)
	err := g.Values(change, dst)
	for j, moved := range dst {
		if dst[j] = (moved - g.full[j]) / step; math.IsNaN(dst[j]) || math.IsInf(dst[j], 0) {
			dst[j] = 0
		}
	}
	return err
}

// A changer sets the i-th of some independent changes in the sums, or reports that there is none.
type changer func(i int, change []float64) bool

// parts returns the effects on the parameters of n changes. Their squares add up
// to a variance. Changes beyond m.draws join earlier ones, with fixed random signs.
func (m *matching) parts(ctx context.Context, g *matchedGroup, n int, newChanger func() changer) ([][]float64, error) {
	parts, memory := make([][]float64, m.draws), make([]float64, m.draws*len(g.full))
	for k := range parts {
		parts[k] = memory[k*len(g.full):][:len(g.full)]
	}
	return parts, parallel.Pool{Workers: m.Workers}.RunWith(ctx, min(n, m.draws), func() func(int) error {
		next, change, effect := newChanger(), make([]float64, len(g.total)), make([]float64, len(g.full))
		return func(k int) error {
			return safely(func() error {
				rng := rand.New(rand.NewPCG(1, uint64(k)))
				for i := k; i < n; i += m.draws {
					if s := sign(rng); next(i, change) {
						if err := cmp.Or(ctx.Err(), g.deviation(effect, change)); err != nil {
							return err
						}
						floats.AddScaled(parts[k], s, effect)
					}
				}
				return nil
			})
		}
	})
}

// designParts divide the group's sampling error among the jackknife's or the supplied replicates.
func (m *matching) designParts(ctx context.Context, g *matchedGroup) ([][]float64, error) {
	design := m.schemes[g.sample]
	return m.parts(ctx, g, len(design.scales), func() changer {
		worker := design.newWorker()
		return func(i int, change []float64) bool {
			if worker.start(i, nil); !worker.sums(g.inSample, change) {
				return false
			}
			floats.Sub(change, g.total)
			floats.Scale(math.Sqrt(design.scales[i]*design.counts[i]), change)
			return true
		}
	})
}

// flipSigns deals the parts into classes, and turns those of each class into draws of
// its noise: sums of the parts with random signs. The signs are the rows of a shuffled
// Hadamard matrix, so that they balance, and its fast transform makes all draws at once.
func flipSigns(parts [][]float64, rng *rand.Rand) (draws [classes][][]float64) {
	shuffle := func(s [][]float64) { rng.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] }) }
	for _, part := range parts {
		floats.Scale(sign(rng), part)
	}
	// Neighbors go to different classes, so that a few parts fill them evenly.
	for class := range draws {
		for i := class; i < len(parts); i += classes {
			draws[class] = append(draws[class], parts[i])
		}
		shuffle(draws[class])
		eachButterfly(len(draws[class]), func(i, j int) {
			a := draws[class][i]
			b := draws[class][j][:len(a)]
			for k, x := range a {
				a[k], b[k] = x+b[k], x-b[k]
			}
		})
		shuffle(draws[class])
	}
	return draws
}

// eachButterfly visits the pairs of n terms that the fast Hadamard transform replaces by their sum and difference.
func eachButterfly(n int, visit func(i, j int)) {
	for half := 1; half < n; half *= 2 {
		for i := range n {
			if i&half == 0 {
				visit(i, i+half)
			}
		}
	}
}

// An urn stands for a group's population. It holds rows in proportion to their weights,
// and no more of them for a larger group, so that drawing from it stays in the cache.
type urn struct {
	rows []int32
	sums []float64 // of those rows, with the weight of the whole group
}

const urnSize = 1 << 14

// newUrn takes one row from each of urnSize equal steps of the summed weight.
func (g *matchedGroup) newUrn() urn {
	u, rng := urn{make([]int32, urnSize), make([]float64, len(g.total))}, rand.New(rand.NewPCG(1, 1))
	step, i, passed := g.weight/urnSize, 0, g.weights[0]
	for k := range u.rows {
		at := (float64(k) + rng.Float64()) * step
		for passed < at && i+1 < len(g.weights) {
			i, passed = i+1, passed+g.weights[i+1]
		}
		u.rows[k] = g.rows[i]
	}
	g.Add(u.sums, u.rows, slices.Repeat([]float64{step}, urnSize))
	return u
}

// mostDrawnRows limits the simple random sample behind one replicate.
const mostDrawnRows = 256

func drawnRows(size float64) int { return int(min(size, mostDrawnRows)) }

// simpleNoise sets dst to the sampling error of a simple random sample of
// len(rows) from the group. Unlike sign flips it is skewed, as the counts of rare
// pairs of answers are. It is given the skewness of a sample of the larger size.
func (g *matchedGroup) simpleNoise(dst, sums []float64, rows []int32, weights []float64, size float64, rng *rand.Rand) error {
	for i := range rows {
		rows[i], weights[i] = g.urn.rows[rng.IntN(urnSize)], g.weight/float64(len(rows))
	}
	floats.ScaleTo(sums, -1, g.urn.sums)
	g.Add(sums, rows, weights)
	err := g.deviation(dst, sums)
	if 2*rng.Float64()-1 > math.Sqrt(float64(len(rows))/size) {
		floats.Scale(-1, dst)
	}
	return err
}
