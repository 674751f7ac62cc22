package resample

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/polarimeter-go/polarimeter/survey"
)

// Correct estimates a biased statistic's value in each group's population. It
// suits a statistic of few parameters, such as a mean absolute correlation, whose
// bias is not much larger than its standard error.
//
// Each Value is the plain one, and its interval allows for the bias, which shows
// when the sample's own noise is added once more. A sample cannot tell whether its
// parameters lie at a kink, such as that of |r| at 0, or just beside it. So unless a
// measure is marked Square, each end of its interval takes its own worst case. With
// many parameters close to their kinks, it then covers more often than Level.
//
// Contrasts, tests and trends rest on the values of [Match], because groups of unlike sizes
// have unlike biases. So a difference is that of two matched values, which its
// [Contrast] gives. It can be far from that of the plain values, even in sign, if it is small.
// Groups are tested with the variance that they would have if they were equal.
func Correct(ctx context.Context, groups []survey.Group, statistic Biased, opts *Options) (*Result, error) {
	m, err := beginMatch(ctx, groups, statistic, opts, true)
	if err != nil {
		return nil, err
	}
	r := m.result.Select(nil, nil)
	m.progress.total = len(groups) * m.factorials * patterns
	if len(groups) > 1 {
		if err := m.match(ctx); err != nil {
			return nil, err
		}
	}
	own := make([]*series, len(groups))
	for i, g := range m.groups {
		own[i], r.Groups[i].Replicates = &series{factorials: m.factorials, design: 1}, m.factorials*patterns
		if err := m.replicate(ctx, g, own[i]); err != nil {
			return nil, err
		}
		if err := safely(func() error { return r.setPlain(g) }); err != nil {
			return nil, g.wrap(err)
		}
	}
	r.correctIntervals(own, m.draws)
	if len(groups) > 1 {
		r.compareBy(m.result)
	}
	return r, nil
}

// setPlain records a group's values in the full sample.
func (r *Result) setPlain(g *matchedGroup) error {
	values := make([]float64, len(r.Measures))
	if err := g.Measure(slices.Clone(g.full), 0, values); err != nil {
		return err
	}
	r.setValues(g.group, values)
	return nil
}

// correctIntervals sets the intervals from replicates with each group's own noise.
func (r *Result) correctIntervals(groups []*series, draws int) {
	bends := make([]bend, 0, len(r.Estimates))
	for m := range r.Measures {
		for g, replicates := range groups {
			e, c := r.at(m, g), replicates.center(m, Measure{}.scale())
			if c.defined < 1-mostUndefined {
				e.withhold(fmt.Errorf("it has no interval, because it is defined in only %.0f%% of the replicates", math.Floor(100*c.defined)))
			}
			// The draws balance only if all are used.
			if used := replicates.factorials * classes; used < draws && e.DF >= 1 {
				e.DF = max(1, 1/(1/e.DF+1/float64(used)-1/float64(draws)))
			}
			b := c.bendAround(e.Value)
			bends = append(bends, b)
			r.setCovariance(m, g, g, b.slope+b.bend)
		}
	}
	r.finishWith(func(i int, measure Measure, critical float64) (lower, upper float64) {
		return bends[i].interval(measure, r.Estimates[i].Value, critical)
	})
}

// compareBy makes the matched estimates the ones that are compared.
func (r *Result) compareBy(matched *Result) {
	r.compared, r.covariances = matched.Estimates, matched.covariances
	var names []string
	said := map[string]bool{}
	for i, e := range r.Estimates {
		c := &r.compared[i]
		if e.Err != nil {
			c.Err = e.Err
			continue
		}
		if c.Err != nil {
			warning := &GroupError{e.Group, fmt.Errorf("resample: measures that noise biases are not compared: %w", c.Err)}
			if !said[warning.Error()] {
				r.Warnings, said[warning.Error()] = append(r.Warnings, warning), true
			}
		} else if !slices.Contains(names, e.Measure) {
			names = append(names, e.Measure)
		}
	}
	if names != nil {
		r.Warnings = append(r.Warnings, &MatchedWarning{names, matched.Size})
	}
}

// A MatchedWarning names the measures of a result of [Correct] whose contrasts,
// tests and trends were made at a matched sample size.
type MatchedWarning struct {
	Measures []string
	Size     float64
}

func (w *MatchedWarning) Error() string {
	return fmt.Sprintf("resample: noise biases %s, so their differences and trends are those expected among %.0f respondents a group",
		strings.Join(w.Measures, ", "), w.Size)
}

// comparing returns the result with the estimates that contrasts, tests and trends rest on.
func (r *Result) comparing() *Result {
	if r.compared == nil {
		return r
	}
	c := *r
	c.Estimates, c.compared = r.compared, nil
	return &c
}
