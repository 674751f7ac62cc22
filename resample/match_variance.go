package resample

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// centered holds one measure's replicates in a series, less their mean. An undefined one is 0.
type centered struct {
	deviations []float64
	effects    []float64 // of each factorial: its mean, main effects and interactions, by the set of classes
	mean       float64
	defined    float64 // the share that are
	design     float64 // the series' multiplier of the sign flips
}

func (s *series) center(measure int, on scale) centered {
	c := centered{deviations: slices.Clone(s.values[measure]), design: s.design}
	finite := func(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
	for i, x := range c.deviations {
		if c.deviations[i] = on.to(x); finite(c.deviations[i]) {
			c.mean, c.defined = c.mean+c.deviations[i], c.defined+1
		}
	}
	c.mean, c.defined = c.mean/c.defined, c.defined/float64(len(c.deviations))
	for i, x := range c.deviations {
		if c.deviations[i] = 0; finite(x) {
			c.deviations[i] = (x - c.mean) / c.defined
		}
	}
	c.effects = slices.Clone(c.deviations)
	floats.Scale(1.0/patterns, c.effects)
	for e := range slices.Chunk(c.effects, patterns) {
		eachButterfly(patterns, func(i, j int) { e[i], e[j] = e[i]+e[j], e[i]-e[j] })
	}
	return c
}

// drawingCovariance is the covariance of two means that comes from drawing only so many factorials.
func drawingCovariance(a, b centered) (sum float64) {
	factorials := float64(len(a.effects) / patterns)
	for i := 0; i < len(a.effects); i += patterns {
		sum += a.effects[i] * b.effects[i]
	}
	return sum / (factorials * (factorials - 1))
}

// products returns, for each factorial, the weighted sum of the covariances of a and b
// in replicates whose noise has the correlation 1, 1/2, −1/2 and −1.
func products(a, b centered, weights [4]float64) []float64 {
	// What an effect of so many classes adds to each of those covariances.
	var byOrder [classes + 1]float64
	for order, adds := range [][4]float64{{1, 1, 1, 1}, {1, 0.5, -0.5, -1}, {1, 0, 0, 1}, {1, -0.5, 0.5, -1}, {1, -1, -1, 1}} {
		byOrder[order] = floats.Dot(adds[:], weights[:])
	}
	// Centering took the covariance of the means from each product.
	sums := slices.Repeat([]float64{byOrder[0] * drawingCovariance(a, b)}, len(a.effects)/patterns)
	for i, effect := range a.effects {
		sums[i/patterns] += byOrder[bits.OnesCount(uint(i%patterns))] * effect * b.effects[i]
	}
	return sums
}

// covariance returns the mean of the products.
func covariance(a, b centered, weights [4]float64) float64 {
	return stat.Mean(products(a, b, weights), nil)
}

// rise makes products an estimate of C(to) − C(from), where C(ρ) is the covariance
// of two replicates whose added noise has correlation ρ. It is read off the cubic
// through C(0) = 0 and the factorials' C(1/2), C(−1/2) and C(−1).
//
// For a measure far from linear, that estimate is much too large in a few samples
// and too small in most. So a share steady of it is read off the line through C(0)
// and C(1/2), which varies less, is equal for a linear measure, and is otherwise a little large.
func rise(from, to, steady float64) (weights [4]float64) {
	at := func(rho float64) []float64 {
		cubic := (1 - steady) * rho * 4 / 3
		return []float64{0, cubic*(rho+0.5)*(rho+1) + steady*2*rho, 3 * cubic * (rho - 0.5) * (rho + 1), -cubic * (rho - 0.5) * (rho + 0.5)}
	}
	floats.SubTo(weights[:], at(to), at(from))
	return weights
}

// independent is the ρ at which the added noise of two series cancels the sampling
// error that they share. Their replicates are then independent over samples.
func independent(a, b centered) float64 { return max(-1, -1/(a.design*b.design)) }

// samplingWeights make products an estimate of the covariance of two matched values over samples.
func samplingWeights(a, b centered, steady float64) [4]float64 {
	return rise(independent(a, b), 0, steady)
}

// variance returns the sampling variance of a matched estimate, and the degrees
// of freedom that drawing only so many replicates leaves it.
func (c centered) variance(steady float64) (variance, df float64) {
	terms := products(c, c, samplingWeights(c, c, steady))
	variance, spread := stat.MeanVariance(terms, nil)
	spread /= float64(len(terms))
	variance = max(variance, math.Sqrt(spread)) // by chance it could even be negative
	return variance, max(4, 2*variance*variance/spread)
}

// The noise is linear in the respondents, and true sampling error is not quite so.
// The constants from here on were fitted by simulation; docs/intervals.md has the checks.

// steadyShare is the share of the steady estimate in a variance; see rise.
func steadyShare(size, units float64) float64 { return min(0.7, 24/size+12/units) }

// fewUnitsFactor raises a variance that rests on few sampling units.
func fewUnitsFactor(units float64) float64 { return 1 + 2/units }

// allowance widens and tilts an interval. It concerns errors that groups have in
// common, and so stays out of their contrasts.
type allowance struct {
	variance float64 // is added to the sampling variance
	skew     float64 // is how fast the variance grows with the true value
}

// squaredBias bounds that of a matched value, in variances of a replicate. A real sample of under
// 100 lacks some answers altogether, which added noise mimics only in part. A correlation
// over answers suffers most, because those that one or two people gave are its outliers.
func (m Measure) squaredBias(size float64) float64 {
	switch {
	case m.Correlation:
		return 0.014 + math.Pow(15.5/size, 3) + min(0.05, math.Pow(17/size, 2))
	case m.Rough:
		return 0.014 + math.Pow(11/size, 3)
	}
	return 0.003 + math.Pow(15.5/size, 3)
}

// allowance allows for a bias and for skewness.
func (c centered) allowance(squaredBias float64) allowance {
	second, third := stat.MomentAbout(2, c.deviations, 0, nil), stat.MomentAbout(3, c.deviations, 0, nil)
	return allowance{squaredBias * second, third / second / (5 * c.design * c.design)}
}

// flatness measures how far a kink or a floor has flattened the measure; see [flatness].
// If full is set, the slope is a share of the full one, and so free of the group's design effect.
func (c centered) flatness(steady float64, full bool) (slope, variance float64) {
	c2 := c.design * c.design
	variance = 2 / (1 + c2)
	if full {
		odd, even := covariance(c, c, [4]float64{1: 1, 2: -1}), covariance(c, c, [4]float64{1: 2, 2: 2})
		variance = (max(0, odd) + 4*max(0, even)) / c2
	}
	atTwiceTheSize := covariance(c, c, rise(independent(c, c), (c2-1)/(2*c2), steady))
	return max(0, atTwiceTheSize) / (variance * (1 + c2) / 2), variance
}
