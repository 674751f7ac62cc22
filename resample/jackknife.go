package resample

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// A deletion is a jackknife replicate. It leaves out some units, and raises the
// weights of the rest of their stratum by the share raise to make up for them.
type deletion struct {
	out, stratum span
	raise        float64
	// The variance counts its squared deviation scale times. It stands for
	// count replicates that are all alike, because they leave out no member.
	scale, count float64
}

// deletions returns the sample's jackknife replicates. Where there are more than
// limit units, it pools them within strata into about that many (Kott, 2001).
// If the statistic is linear, a stratum's two units have opposite effects, and one stands for both.
func (s *sample) deletions(limit int, linear bool) (all []deletion) {
	for _, h := range s.strata {
		n := float64(h.size)
		if h.size == 1 {
			// As in R's survey with lonely.psu = "adjust", the other strata make up for a lone unit.
			strata := math.Max(2, float64(len(s.frame.StratumSizes)))
			all = append(all, deletion{h.span, span{0, int32(len(s.units))}, 1 / (strata - 1), (strata - 1) / strata, 1})
			continue
		}
		if h.size == 2 && linear {
			all = append(all, deletion{span{h.from, h.from + 1}, h.span, 1, 0.5, 2})
			continue
		}
		pools := min(h.len(), max(2, int(int64(h.len())*int64(limit)/int64(len(s.units)))))
		edge := func(pool int) int32 { return h.from + int32(int64(pool)*int64(h.len())/int64(pools)) }
		for pool := range pools {
			out := span{edge(pool), edge(pool + 1)}
			m := float64(out.len())
			all = append(all, deletion{out, h.span, m / (n - m), (n - m) / n, 1})
		}
		if h.len() < h.size {
			all = append(all, deletion{span{}, h.span, 1 / (n - 1), (n - 1) / n, n - float64(h.len())})
		}
	}
	return all
}

// jackknife returns the scheme that leaves out one unit or pool at a time.
func (s *sample) jackknife(deletions []deletion) scheme {
	jack := scheme{method: Jackknife}
	for _, d := range deletions {
		jack.scales, jack.counts = append(jack.scales, d.scale), append(jack.counts, d.count)
	}
	// Strata without a member change nothing, but count toward the mean of the replicates.
	for _, size := range s.frame.StratumSizes {
		jack.idleCount, jack.idleScale = jack.idleCount+float64(size), jack.idleScale+idleScale(size, len(s.frame.StratumSizes))
	}
	for _, h := range s.strata {
		jack.idleCount, jack.idleScale = jack.idleCount-float64(h.size), jack.idleScale-idleScale(h.size, len(s.frame.StratumSizes))
	}
	jack.newWorker = func() replicator {
		// Deletions come stratum by stratum, so each group keeps the sums of its last one.
		last, inStratum := make([]span, len(s.groups)), make([][]float64, len(s.groups))
		var d deletion
		return replicator{
			start: func(i int, _ *rand.Rand) { d = deletions[i] },
			sums: func(k int, dst []float64) bool {
				g := s.groups[k]
				if from, to := d.stratum.within(g.units); from == to {
					return false
				}
				if inStratum[k] == nil {
					inStratum[k] = make([]float64, len(dst))
				}
				if last[k] != d.stratum {
					g.sum(inStratum[k], d.stratum)
					last[k] = d.stratum
				}
				g.sum(dst, d.out)
				floats.AddScaledTo(dst, g.total, -1-d.raise, dst)
				floats.AddScaled(dst, d.raise, inStratum[k])
				for j, sum := range dst {
					// What only the units left out added must be zero, not rounding.
					if math.Abs(sum) < 1e-12*math.Abs(g.total[j]) {
						dst[j] = 0
					}
				}
				return true
			},
		}
	}
	return jack
}

// idleScale is the summed scale of a stratum's replicates.
func idleScale(size, strata int) float64 {
	if size == 1 {
		return float64(strata-1) / float64(strata)
	}
	return float64(size - 1)
}
