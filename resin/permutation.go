package resin

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/polarimeter-go/polarimeter/internal/cell"
	"github.com/polarimeter-go/polarimeter/internal/printed"
	"github.com/polarimeter-go/polarimeter/resample"
	"github.com/polarimeter-go/polarimeter/survey"
)

// PermutationOptions tune [PermutationTest].
type PermutationOptions struct {
	// Network says how to build each group's network and its replicates.
	Network Options
	// Measures are tested, each alone. Nil means density and linearization.
	Measures []Measure
	// Replicates is the number of replicates of each group, at least 20. Zero means 2,048.
	Replicates int

	// Seed decides the draws. Zero is a seed like any other.
	Seed uint64
	// Workers is the most replicates to work on at once. Zero means one for each core. It never changes a result.
	Workers int
	// Progress, if not nil, is called as replicates finish, one call at a time.
	Progress func(done, total int)
}

// A Permutation is the result of [PermutationTest].
type Permutation struct {
	// A and B name the groups.
	A, B string
	// Differences are in the order of the measures.
	Differences []Difference
	// Estimates hold the groups' values with their intervals, and the size at which they are matched.
	Estimates *resample.Result
	// Warnings say what was left out of the networks, and why a p-value is withheld.
	Warnings []error
}

// A Difference is the test of one measure.
type Difference struct {
	// A and B are the groups' values at the matched size.
	A, B float64
	// Ratio says that the measure is compared by B/A, and not by B − A; see [Measure].
	Ratio bool
	// Spread holds that comparison as observed, and the quartiles that chance
	// would give it between groups with equal measures. It has no Replicates.
	Spread
	// P is two-sided. It is NaN where it is withheld.
	P float64
}

// PermutationTest asks whether two groups differ in a measure by more than
// chance and sample size explain. Its null hypothesis is that their measures are
// equal at one sample size, however else the groups differ.
//
// It flips the signs of the sampling units' contributions at random, so it holds
// under weights, strata, clusters and panels, and uses every respondent. It gives
// the p-values of the contrasts of [Compare], without drawing subsamples.
func PermutationTest(ctx context.Context, a, b survey.Group, opts *PermutationOptions) (*Permutation, error) {
	if opts == nil {
		opts = new(PermutationOptions)
	}
	measures, err := checkedMeasures(opts.Measures)
	if err != nil {
		return nil, err
	}
	network := opts.Network
	network.Workers = cmp.Or(network.Workers, opts.Workers)
	fits, err := fitGroups(ctx, []survey.Group{a, b}, &network)
	if err != nil {
		return nil, err
	}
	r, err := match(ctx, fits, measures, resample.Options{Replicates: opts.Replicates, Seed: opts.Seed, Workers: opts.Workers, Progress: opts.Progress})
	if err != nil {
		return nil, err
	}
	p := &Permutation{A: a.Name, B: b.Name, Estimates: r, Warnings: slices.Concat(r.Warnings, r.Withheld())}
	for k := range measures {
		p.Differences = append(p.Differences, difference(r, k))
	}
	return p, nil
}

func difference(r *resample.Result, measure int) Difference {
	a, b, c := r.Estimate(measure, 0), r.Estimate(measure, 1), r.Contrast(measure, 0, 1)
	d := Difference{A: a.Value, B: b.Value, Ratio: r.Measures[measure].Ratio, P: c.P}
	// A trend over one step is the contrast on the scale on which it is tested.
	quartile := r.Trend(measure, []float64{0, 1}).SE * distuv.UnitNormal.Quantile(0.75)
	d.Spread = Spread{Name: a.Measure, Value: d.B - d.A, Q1: -quartile, Median: 0 * quartile, Q3: quartile}
	if d.Ratio {
		d.Value, d.Q1, d.Median, d.Q3 = d.B/d.A, math.Exp(d.Q1), math.Exp(d.Median), math.Exp(d.Q3)
	}
	return d
}

// statistic says how the groups are compared.
func (d Difference) statistic() string {
	if d.Ratio {
		return "ratio"
	}
	return "difference"
}

// String gives the observed difference or ratio, and p.
func (d Difference) String() string {
	return fmt.Sprintf("%s: %s %s; p %s", d.Name, d.statistic(), printed.Number(d.Value), printed.P(d.P))
}

// String gives an aligned table, and a line for each warning.
func (p *Permutation) String() string {
	rows := [][]string{{fmt.Sprintf("at n = %.0f", p.Estimates.Size), p.A, p.B, "observed", "p"}}
	for _, d := range p.Differences {
		rows = append(rows, []string{d.Name, printed.Number(d.A), printed.Number(d.B), d.statistic() + " " + printed.Number(d.Value), printed.P(d.P)})
	}
	return printed.Table(rows) + printed.Warnings(p.Warnings)
}

// WriteCSV writes a row for each measure, with the columns measure, group_a,
// group_b, a, b, p and statistic ("difference" or "ratio"); then that statistic's
// observed value, the q1, median and q3 that chance would give it, and undefined_share.
func (p *Permutation) WriteCSV(w io.Writer) error {
	return writeCSV(w, func(write func(...string)) {
		write(slices.Concat([]string{"measure", "group_a", "group_b", "a", "b", "p", "statistic"}, spreadColumns)...)
		for _, d := range p.Differences {
			write(slices.Concat([]string{
				cell.Text(d.Name), cell.Text(p.A), cell.Text(p.B), cell.Number(d.A), cell.Number(d.B), cell.Number(d.P), d.statistic(),
			}, d.cells())...)
		}
	})
}
