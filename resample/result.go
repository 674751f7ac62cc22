package resample

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/polarimeter-go/polarimeter/survey"
)

// An Estimate is the value of one measure in one group, with its interval.
type Estimate struct {
	// Measure and Column say what was measured, as in [Measure], and Group in whom.
	Measure, Column, Group string
	Value                  float64
	// SE is the standard error, and DF its degrees of freedom.
	SE, DF float64
	// Lower and Upper are the ends of the confidence interval.
	Lower, Upper float64
	// Respondents counts the rows that it rests on: the group's, unless the
	// statistic's package knows that some of them did not answer.
	Respondents int
	// Size is the sample size that Value holds for, if it comes from [Match], and otherwise 0.
	Size float64
	// Err says why the value, or just its standard error and interval, are NaN.
	// It wraps ErrUndefined, and is nil if nothing is withheld.
	Err error

	flatness flatness
}

// A Group is one of the groups of a [Result].
type Group struct {
	survey.Group
	// Respondents counts the rows that were used, and LeftOut those without a weight.
	Respondents, LeftOut int
	// EffectiveSize is the size of a simple random sample that would be as
	// precise. From Run it is Kish's, (Σw)²/Σw². From Match it also allows for
	// clusters and gaps, and is that of the least precise block.
	EffectiveSize float64
	// Method and Replicates say how its intervals were made.
	Method     Method
	Replicates int

	design   string  // as it is printed
	sample   int     // groups of different samples are independent
	sampleDF float64 // the degrees of freedom of all that sample's groups together
}

// A Result holds the estimates of a statistic, and their covariances between
// groups. Its methods take measures and groups by their indexes.
type Result struct {
	Measures []Measure
	Groups   []Group
	// Estimates go measure by measure, and within a measure group by group.
	Estimates []Estimate
	// Level is the confidence level of every interval.
	Level float64
	// Size is the matched sample size of a result of Match, and otherwise 0.
	// Values that were matched at different sizes cannot be compared.
	Size float64
	// Warnings concern the design and the groups. Each estimate has its own Err.
	Warnings []error

	covariances []float64  // by measure, then by pair of groups
	compared    []Estimate // what contrasts and the covariances rest on; nil means Estimates
}

// maxCovariances limits a result to a gigabyte.
const maxCovariances = 1 << 27

// begin sorts the groups into samples, and returns a result without values.
func begin(ctx context.Context, from []survey.Group, measures []Measure, o *Options) (*Result, []*group, []*sample, error) {
	switch size := float64(len(measures)) * float64(len(from)) * float64(len(from)); {
	case len(measures) == 0:
		return nil, nil, nil, errors.New("resample: the statistic has no measures")
	case size > maxCovariances:
		return nil, nil, nil, fmt.Errorf("resample: %d measures of %d groups are too many to compare at once", len(measures), len(from))
	case o.Replicates < fewestReplicates:
		return nil, nil, nil, fmt.Errorf("resample: Replicates is %d: an interval needs at least %d", o.Replicates, fewestReplicates)
	case stopped(ctx) != nil:
		return nil, nil, nil, stopped(ctx)
	}
	groups, samples, err := newSamples(from, o.Weight)
	if err != nil {
		return nil, nil, nil, err
	}
	r := &Result{
		Measures: slices.Clone(measures), Groups: make([]Group, len(groups)), Level: o.Level,
		Estimates: make([]Estimate, len(measures)*len(groups)), covariances: make([]float64, len(measures)*len(groups)*len(groups)),
	}
	for k, s := range samples {
		r.Warnings = append(r.Warnings, s.warnings()...)
		sampleDF := s.freedom(s.groups...)
		for _, g := range s.groups {
			described, df := g.describe(), s.freedom(g)
			design := g.Table.Design()
			design.Weight = cmp.Or(o.Weight, design.Weight)
			described.design, described.sample, described.sampleDF = design.String(), k, sampleDF
			r.Groups[g.index] = described
			for m, measure := range measures {
				*r.at(m, g.index) = Estimate{Measure: measure.Name, Column: measure.Column, Group: g.Name, Value: math.NaN(), DF: df, Respondents: described.Respondents}
			}
			if described.LeftOut > 0 {
				r.Warnings = append(r.Warnings, g.wrap(fmt.Errorf("resample: %d of %d %w for want of a weight", described.LeftOut, len(g.byRow), ErrLeftOut)))
			}
		}
	}
	return r, groups, samples, nil
}

func (r *Result) at(measure, group int) *Estimate { return &r.Estimates[measure*len(r.Groups)+group] }

func (r *Result) covariance(measure, a, b int) float64 {
	return r.covariances[(measure*len(r.Groups)+a)*len(r.Groups)+b]
}

func (r *Result) setCovariance(measure, a, b int, value float64) {
	n := len(r.Groups)
	r.covariances[(measure*n+a)*n+b], r.covariances[(measure*n+b)*n+a] = value, value
}

// withhold gives the estimate a reason to have no interval, unless it has one.
func (e *Estimate) withhold(reason error) {
	if e.Err == nil {
		e.Err = undefined(reason)
	}
}

// finish gives each estimate its interval.
func (r *Result) finish() {
	r.finishWith(func(i int, measure Measure, critical float64) (lower, upper float64) {
		return measure.interval(r.Estimates[i].Value, critical*r.Estimates[i].SE)
	})
}

// finishWith sets the standard errors, and asks for the interval of each estimate that can have one.
func (r *Result) finishWith(interval func(estimate int, measure Measure, critical float64) (lower, upper float64)) {
	critical := map[float64]float64{} // by degrees of freedom, because it is slow to find
	for m, measure := range r.Measures {
		for g := range r.Groups {
			e := r.at(m, g)
			e.SE = math.Sqrt(max(0, r.covariance(m, g, g)))
			switch {
			case e.DF < 1:
				e.withhold(errors.New("it has no interval, because the group lies in too few sampling units"))
			case measure.Ratio && !(e.Value > 0):
				e.withhold(errors.New("it has no interval, because it is compared by ratios and is not positive"))
			case measure.Correlation && !(math.Abs(e.Value) < 1):
				e.withhold(errors.New("it has no interval, because the correlation is perfect"))
			case !(e.SE > 1e-12*math.Abs(e.Value)):
				e.withhold(errors.New("it has no interval, because it is the same in every replicate"))
			}
			if e.Err != nil {
				e.SE, e.Lower, e.Upper = math.NaN(), math.NaN(), math.NaN()
				continue
			}
			if critical[e.DF] == 0 {
				critical[e.DF] = r.critical(e.DF)
			}
			e.Lower, e.Upper = interval(m*len(r.Groups)+g, measure, critical[e.DF])
		}
	}
}

// critical returns the number of standard errors that an interval spans on each side.
func (r *Result) critical(df float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: df}.Quantile((1 + r.Level) / 2)
}

// Index returns the index of the measure with the given name and column, or -1.
func (r *Result) Index(name, column string) int {
	return slices.IndexFunc(r.Measures, func(m Measure) bool { return m.Name == name && m.Column == column })
}

// check refuses indexes that the result does not have.
func (r *Result) check(measure int, groups ...int) error {
	if measure < 0 || measure >= len(r.Measures) {
		return fmt.Errorf("resample: there is no measure %d among %d", measure, len(r.Measures))
	}
	for _, g := range groups {
		if g < 0 || g >= len(r.Groups) {
			return fmt.Errorf("resample: there is no group %d among %d", g, len(r.Groups))
		}
	}
	return nil
}

// Estimate returns the estimate of a measure in a group.
func (r *Result) Estimate(measure, group int) Estimate {
	if err := r.check(measure, group); err != nil {
		return Estimate{Value: math.NaN(), SE: math.NaN(), Lower: math.NaN(), Upper: math.NaN(), Err: err}
	}
	return *r.at(measure, group)
}

// Covariance returns the covariance of a measure's estimates between the groups.
// From [Correct] it is that of the matched values. It is nil if there is no such measure.
func (r *Result) Covariance(measure int) *mat.SymDense {
	if r.check(measure) != nil {
		return nil
	}
	n := len(r.Groups)
	return mat.NewSymDense(n, slices.Clone(r.covariances[measure*n*n:][:n*n]))
}

// Times returns each group's code as a number, such as its year. It is nil
// unless all of them are numbers, and distinct.
func (r *Result) Times() []float64 {
	times := make([]float64, len(r.Groups))
	for g, group := range r.Groups {
		// A wave may be coded 1, 2, 3 and labeled with its year.
		time, err := strconv.ParseFloat(group.Name, 64)
		if err != nil {
			time, err = strconv.ParseFloat(group.Code, 64)
		}
		if err != nil || math.IsNaN(time) || math.IsInf(time, 0) || slices.Contains(times[:g], time) {
			return nil
		}
		times[g] = time
	}
	return times
}

// Select returns the result for the measures and the groups that are accepted,
// such as one party's waves. A nil function accepts all.
func (r *Result) Select(measure func(Measure) bool, group func(Group) bool) *Result {
	s := &Result{Level: r.Level, Size: r.Size, Warnings: slices.Clone(r.Warnings)}
	var groups []int
	for g, described := range r.Groups {
		if group == nil || group(described) {
			groups, s.Groups = append(groups, g), append(s.Groups, described)
		}
	}
	for m, described := range r.Measures {
		if measure != nil && !measure(described) {
			continue
		}
		s.Measures = append(s.Measures, described)
		for _, a := range groups {
			s.Estimates = append(s.Estimates, *r.at(m, a))
			if r.compared != nil {
				s.compared = append(s.compared, *r.comparing().at(m, a))
			}
			for _, b := range groups {
				s.covariances = append(s.covariances, r.covariance(m, a, b))
			}
		}
	}
	return s
}
