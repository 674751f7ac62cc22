package resample

import (
	"fmt"
	"math"
	"slices"

	"github.com/polarimeter-go/polarimeter/internal/printed"
	"github.com/polarimeter-go/polarimeter/internal/sampling"
)

// A matchedValue is one measure's estimate in one group, on the scale on which it is averaged.
type matchedValue struct {
	centered
	allowance         allowance
	slope             float64 // of the measure against that scale; 0 if there is no value
	variance          float64 // over samples
	steady, inflation float64
}

// roughDF is the fewest degrees of freedom at which the tests of a rough measure hold their level.
const roughDF = 25

// setValue records the value and variance of measure k in a group.
func (m *matching) setValue(k int, g *matchedGroup) (v matchedValue) {
	r, measure := m.result, m.result.Measures[k]
	e, scale := r.at(k, g.index), measure.scale()
	forMean := g.forMean.center(k, scale)
	v.centered = g.forVariance.center(k, scale)
	defined := min(forMean.defined, v.defined)
	if defined == 0 {
		e.withhold(g.reason(k, "it is defined in none of the replicates"))
	}
	if defined < 1-mostUndefined {
		e.withhold(fmt.Errorf("it is defined in only %s of the replicates at this size", printed.Percent(defined)))
		return v
	}
	e.Value, e.Size = scale.from(forMean.mean), r.Size
	v.slope = scale.slope(e.Value)
	if measure.Rough && e.DF < roughDF {
		e.withhold(fmt.Errorf("it has no interval or test, because the sampling units are too few: it needs %d degrees of freedom, and has %.0f", roughDF, math.Floor(e.DF)))
	}

	// Supplied replicates hide their units, of which there are usually two for each degree of freedom.
	units := min(float64(g.unitCount), 2*e.DF)
	v.steady, v.inflation, v.allowance = steadyShare(r.Size, units), fewUnitsFactor(units), v.centered.allowance(measure.squaredBias(r.Size))
	if m.fewParameters {
		v.inflation = fewUnitsFactor(2 * units) // half the allowance suffices
	}
	var df float64
	v.variance, df = v.centered.variance(v.steady)
	e.DF = max(1, 1/(1/min(e.DF, float64(m.draws))+1/df))
	variance := v.inflation*v.variance + drawingCovariance(forMean, forMean)
	r.setCovariance(k, g.index, g.index, variance*v.slope*v.slope)
	if !m.fewParameters && !measure.Rough {
		return v
	}
	// The full slope of a function of many parameters, such as a layout, is so uncertain that the seed would decide a test.
	if slope, atFullSlope := v.flatness(v.steady, m.fewParameters); atFullSlope > 0 {
		e.flatness = flatness{slope: slope, effect: atFullSlope / variance, weight: g.least, onlyRaises: !m.fewParameters}
	}
	return v
}

// setMatched records the estimates, covariances and intervals of the groups.
func (m *matching) setMatched(groups []*matchedGroup) {
	r, related := m.result, make([]bool, len(groups)*len(groups))
	for i, a := range groups {
		for j, b := range groups[:i] {
			related[i*len(groups)+j] = a.sample == b.sample && m.samples[a.sample].related(a.group, b.group)
		}
	}
	values, allowances := make([]matchedValue, len(groups)), make([]allowance, len(r.Estimates))
	for k := range r.Measures {
		for i, g := range groups {
			a := m.setValue(k, g)
			values[i], allowances[k*len(r.Groups)+g.index] = a, allowance{a.allowance.variance * a.slope * a.slope, a.allowance.skew * a.slope}
			for j, b := range values[:i] {
				if related[i*len(groups)+j] && a.slope*b.slope != 0 {
					most := 0.99 * math.Sqrt(a.variance*b.variance)
					sampling := covariance(a.centered, b.centered, samplingWeights(a.centered, b.centered, min(a.steady, b.steady)))
					r.setCovariance(k, g.index, groups[j].index, max(-most, min(most, sampling))*math.Sqrt(a.inflation*b.inflation)*a.slope*b.slope)
				}
			}
		}
	}
	r.finishWith(func(i int, measure Measure, critical float64) (lower, upper float64) {
		e, a := r.Estimates[i], allowances[i]
		lower, _ = measure.interval(e.Value, sampling.ScoreMargin(e.SE*e.SE+a.variance, -a.skew, critical))
		_, upper = measure.interval(e.Value, sampling.ScoreMargin(e.SE*e.SE+a.variance, a.skew, critical))
		return lower, upper
	})
}

// related reports whether the design can make the estimates of two groups covary.
func (s *sample) related(a, b *group) bool {
	return s.frame.Scales != nil || len(s.strata) > 1 || slices.ContainsFunc(a.units, func(unit int32) bool {
		_, shared := slices.BinarySearch(b.units, unit)
		return shared
	})
}
