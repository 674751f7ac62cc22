package resample

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/polarimeter-go/polarimeter/internal/sampling"
)

// A Contrast is the difference in one measure between two groups.
type Contrast struct {
	Measure, Column string
	// A and B name the groups, and Difference is ValueB less ValueA.
	A, B                       string
	ValueA, ValueB, Difference float64
	// Size is the sample size at which both were measured, if noise biases the measure,
	// and otherwise 0. From [Correct] the values then differ from the groups' estimates.
	Size float64
	// SE is its standard error, and DF the degrees of freedom.
	SE, DF float64
	// Lower and Upper are the ends of its confidence interval, which leaves out 0 just when P is below 1 − Level.
	Lower, Upper float64
	// P is the two-sided p-value of no difference.
	P float64
	// Err says why the interval and P are NaN. It is nil if they are not.
	Err error
}

// Contrast compares a measure in group b with that in group a. A measure marked
// Ratio or Correlation is tested on its own scale, and its interval is lopsided.
func (r *Result) Contrast(measure, a, b int) Contrast {
	r = r.comparing()
	first, second := r.Estimate(measure, a), r.Estimate(measure, b)
	c := Contrast{
		Measure: first.Measure, Column: first.Column, A: first.Group, B: second.Group,
		ValueA: first.Value, ValueB: second.Value, Difference: second.Value - first.Value, Size: max(first.Size, second.Size),
		SE: math.NaN(), Lower: math.NaN(), Upper: math.NaN(), P: math.NaN(),
	}
	l, err := r.combine(measure, []int{a, b}, []float64{-1, 1})
	if c.Err = err; err != nil {
		return c
	}
	below, above := l.margins(r.critical(l.df))
	c.SE, c.DF, c.P = l.se, l.df, l.p()
	c.Lower, c.Upper = l.value-below, l.value+above
	if m := r.Measures[measure]; m.Ratio || m.Correlation {
		covariance := r.covariance(measure, a, b)
		c.SE = math.Sqrt(max(0, first.SE*first.SE+second.SE*second.SE-2*covariance))
		c.Lower, c.Upper = m.scale().difference(first, second, covariance, below/l.se, above/l.se)
	}
	return c
}

// Contrasts compares every measure in each group with that in the first group,
// and with that in the group before it.
func (r *Result) Contrasts() []Contrast {
	var contrasts []Contrast
	for m := range r.Measures {
		for b := 1; b < len(r.Groups); b++ {
			if contrasts = append(contrasts, r.Contrast(m, 0, b)); b > 1 {
				contrasts = append(contrasts, r.Contrast(m, b-1, b))
			}
		}
	}
	return contrasts
}

// A combination is a weighted sum of the groups' values, on the measure's scale.
type combination struct {
	value, se, df float64
	nullSE        float64 // what se would be if the groups were equal
}

func (c combination) p() float64 {
	return 2 * distuv.StudentsT{Sigma: 1, Nu: c.df}.CDF(-math.Abs(c.value/c.nullSE))
}

// margins returns how far the interval reaches below and above the value. On the
// way to 0 the variance becomes that of the test, so that the two always agree.
func (c combination) margins(critical float64) (below, above float64) {
	inward, outward := critical*c.nullSE, critical*c.se
	if distance := math.Abs(c.value); distance > inward {
		inward = sampling.ScoreMargin(c.se*c.se, (c.nullSE*c.nullSE-c.se*c.se)/distance, critical)
	}
	if c.value < 0 {
		return outward, inward
	}
	return inward, outward
}

// tested returns the groups' values and their covariance, on the scale on which they are tested.
func (r *Result) tested(measure int, groups []int) (*mat.VecDense, *mat.SymDense, error) {
	if err := r.check(measure, groups...); err != nil {
		return nil, nil, err
	}
	if len(groups) < 2 {
		return nil, nil, undefined(errors.New("there is only one group"))
	}
	values, slopes := make([]float64, len(groups)), make([]float64, len(groups))
	scale, covariance := r.Measures[measure].scale(), mat.NewSymDense(len(groups), nil)
	for i, g := range groups {
		e := r.at(measure, g)
		if e.Err != nil {
			return nil, nil, &GroupError{e.Group, e.Err}
		}
		values[i], slopes[i] = scale.to(e.Value), 1/scale.slope(e.Value)
		for j, other := range groups[:i+1] {
			covariance.SetSym(i, j, r.covariance(measure, g, other)*slopes[i]*slopes[j])
		}
	}
	return mat.NewVecDense(len(groups), values), covariance, nil
}

// combine takes its degrees of freedom from Satterthwaite's formula, and no more than the designs have.
func (r *Result) combine(measure int, groups []int, coefficients []float64) (combination, error) {
	values, covariance, err := r.tested(measure, groups)
	if err != nil {
		return combination{}, err
	}
	null := r.underNull(measure, groups, covariance)
	var sum, squares float64
	for i, g := range groups {
		part := coefficients[i] * coefficients[i] * null.At(i, i)
		sum, squares = sum+part, squares+part*part/r.at(measure, g).DF
	}
	weights := mat.NewVecDense(len(groups), coefficients)
	variance, nullVariance := mat.Inner(weights, covariance, weights), mat.Inner(weights, null, weights)
	if !(min(variance, nullVariance) > 1e-12*sum) {
		return combination{}, undefined(errors.New("the groups move as one in every replicate"))
	}
	return combination{mat.Dot(weights, values), math.Sqrt(variance), min(sum*sum/squares, r.designDF(groups)), math.Sqrt(nullVariance)}, nil
}

// designDF adds up the degrees of freedom of the samples that the groups come from.
func (r *Result) designDF(groups []int) (df float64) {
	counted := map[int]bool{}
	for _, g := range groups {
		if group := r.Groups[g]; !counted[group.sample] {
			counted[group.sample], df = true, df+group.sampleDF
		}
	}
	return df
}

// usable returns the groups in which a measure has an interval. If they are
// fewer than two it returns all, so that the caller finds the reason.
func (r *Result) usable(measure int) []int {
	var usable, all []int
	for g := range r.Groups {
		if all = append(all, g); r.Estimate(measure, g).Err == nil {
			usable = append(usable, g)
		}
	}
	if len(usable) < 2 {
		return all
	}
	return usable
}

// A Test asks whether a measure is the same in all groups.
type Test struct {
	Measure, Column string
	// Groups counts the groups that were tested: those in which the measure has an interval.
	Groups int
	// F is the test statistic, with Groups−1 and DF degrees of freedom.
	F, DF float64
	P     float64
	// Err says why P is NaN. It is nil if it is not.
	Err error
}

// Test is Wald's test that a measure is the same in all groups, adjusted for few
// degrees of freedom (Korn and Graubard, 1990). With two groups it is the test of [Result.Contrast].
func (r *Result) Test(measure int) Test {
	r = r.comparing()
	groups, e := r.usable(measure), r.Estimate(measure, 0)
	t := Test{Measure: e.Measure, Column: e.Column, Groups: len(groups), F: math.NaN(), P: math.NaN()}
	values, covariance, err := r.tested(measure, groups)
	if t.Err = err; err != nil {
		return t
	}
	covariance = r.underNull(measure, groups, covariance)
	k := len(groups) - 1
	differences, spread := mat.NewVecDense(k, nil), mat.NewSymDense(k, nil)
	for i := range k {
		differences.SetVec(i, values.AtVec(i)-values.AtVec(k))
		for j := range i + 1 {
			spread.SetSym(i, j, covariance.At(i, j)-covariance.At(i, k)-covariance.At(j, k)+covariance.At(k, k))
		}
	}
	// Welch's degrees of freedom allow for groups of unlike precision.
	var precision, unreliability float64
	for i := range groups {
		precision += 1 / covariance.At(i, i)
	}
	for i, g := range groups {
		rest := 1 - 1/covariance.At(i, i)/precision
		unreliability += rest * rest / r.at(measure, g).DF
	}
	extra := float64(k - 1)
	t.DF = min(float64(k*(k+2))/(3*unreliability), r.designDF(groups)-extra)
	var factor mat.Cholesky
	var solved mat.VecDense
	if t.DF < 1 || !factor.Factorize(spread) || factor.SolveVecTo(&solved, differences) != nil {
		t.Err = undefined(fmt.Errorf("the design has too few sampling units to test %d groups at once", len(groups)))
		return t
	}
	t.F = mat.Dot(differences, &solved) / float64(k) * t.DF / (t.DF + extra)
	t.P = distuv.F{D1: float64(k), D2: t.DF}.Survival(t.F)
	return t
}

// A Trend is the slope of a measure over time.
type Trend struct {
	Measure, Column string
	// Slope is the change in one unit of time. If Ratio is set, it is that of the
	// logarithm: 0.02 is a rise of about 2%. For a correlation it is the change at the mean of the groups.
	Slope float64
	Ratio bool
	// SE is its standard error, and Lower and Upper are the ends of its confidence interval.
	SE, Lower, Upper float64
	// P is the two-sided p-value of no slope.
	P float64
	// Err says why the values are NaN. It is nil if they are not.
	Err error
}

// Trend fits a least-squares line to a measure over the groups' times. Nil times
// means [Result.Times]. Each group in which the measure has an interval counts alike.
//
// The interval allows for sampling alone: it concerns the line through these
// waves, and does not say that the change was steady.
func (r *Result) Trend(measure int, times []float64) Trend {
	r = r.comparing()
	groups, e := r.usable(measure), r.Estimate(measure, 0)
	t := Trend{Measure: e.Measure, Column: e.Column, Slope: math.NaN(), SE: math.NaN(), Lower: math.NaN(), Upper: math.NaN(), P: math.NaN()}
	if times == nil {
		times = r.Times()
	}
	if len(times) != len(r.Groups) {
		t.Err = fmt.Errorf("resample: a trend needs a time for each of the %d groups", len(r.Groups))
		return t
	}
	coefficients := make([]float64, len(groups))
	for i, g := range groups {
		coefficients[i] = times[g]
	}
	mean, variance := stat.PopMeanVariance(coefficients, nil)
	if len(groups) > 1 && !(variance > 0) {
		t.Err = errors.New("resample: a trend needs times that are finite and differ")
		return t
	}
	for i, time := range coefficients {
		coefficients[i] = (time - mean) / variance / float64(len(groups))
	}
	l, err := r.combine(measure, groups, coefficients)
	if t.Err = err; err != nil {
		return t
	}
	below, above := l.margins(r.critical(l.df))
	unit := 1.0
	if m := r.Measures[measure]; m.Correlation {
		values, _, _ := r.tested(measure, groups)
		unit = m.scale().slope(m.scale().from(mat.Sum(values) / float64(len(groups))))
	}
	t.Slope, t.SE, t.Lower, t.Upper = unit*l.value, unit*l.se, unit*(l.value-below), unit*(l.value+above)
	t.Ratio, t.P = r.Measures[measure].Ratio, l.p()
	return t
}

// FalseDiscoveryRates adjusts p-values for their number, by the procedure of
// Benjamini and Hochberg (1995). Among findings whose adjusted value is at most
// q, the expected share of false ones is at most q. A NaN is no test, and stays NaN.
func FalseDiscoveryRates(p []float64) []float64 {
	var order []int
	for i, value := range p {
		if !math.IsNaN(value) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(p[i], p[j]) })
	adjusted, least := slices.Clone(p), 1.0
	for rank, i := range slices.Backward(order) {
		least = min(least, p[i]*float64(len(order))/float64(rank+1))
		adjusted[i] = least
	}
	return adjusted
}
