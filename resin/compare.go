package resin

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/polarimeter-go/polarimeter/resample"
	"github.com/polarimeter-go/polarimeter/survey"
)

// CompareOptions tune [Compare].
type CompareOptions struct {
	// Network says how to build each group's network and its replicates.
	Network Options
	// Measures are taken from each replicate. Nil means density and linearization.
	Measures []Measure

	// Level is the confidence level of the intervals. Zero means 0.95.
	Level float64
	// Size is the number of respondents at which every group is measured. Set it to compare
	// the values of several calls. Zero means half the least effective size of a pair of items.
	// No respondent is dropped: noise is added until each group is as precise as that many.
	Size float64
	// MatchedReplicates is the number of replicates behind each group's estimates. Zero means 2,048.
	MatchedReplicates int

	// Fraction is the share of the smallest group that a subsample takes, up to 1. Zero means 0.8.
	Fraction float64
	// Replicates is the number of subsamples of each group. Zero means 200.
	Replicates int
	// Unmatched subsamples the same Fraction of every group, as Chen et al. (2025) do,
	// and makes no estimates. Larger groups then seem less dense and more linear than they are.
	Unmatched bool

	// Seed decides the draws. Zero is a seed like any other.
	Seed uint64
	// Workers is the most replicates to work on at once. Zero means one for each core. It never changes a result.
	Workers int
	// Progress, if not nil, is called as replicates finish, one call at a time.
	Progress func(done, total int)
}

// A Comparison sets groups side by side.
type Comparison struct {
	// Estimates hold each measure in each group at the matched size, with its interval,
	// and give the contrasts, tests and trends. They are nil if Unmatched was asked for.
	Estimates *resample.Result
	// Groups hold the networks and their subsamples, in the order they were given.
	Groups []ComparedGroup
	// By is the column that made the groups, if they come from [survey.Table.Split].
	By string
	// Matched says whether the subsamples of all groups are of one size.
	Matched bool
	// Warnings say what was left out of the networks, and why any estimate is withheld.
	Warnings []error
}

// A ComparedGroup is one group of a [Comparison].
type ComparedGroup struct {
	Name string
	// Resampling holds the group's network, its full-sample values, the
	// quartiles of its subsamples and their size.
	Resampling
	// Independent holds, for each measure, its spread over subsamples of the
	// same size whose items were shuffled apart: what noise alone would give.
	Independent []Spread
}

// Compare measures groups, such as years, countries or parties, at one sample
// size, with intervals and contrasts that hold under the groups' design.
//
// Chance correlations raise density and fold the layout, so a small sample looks
// denser and rounder than a large one from the same population. Compare
// estimates what each measure would be in a simple random sample of one size from
// each group; see [resample.Match]. The groups share one set of nodes, less any that
// nobody in a group gave under MinCount 1.
//
// It also draws subsamples of each group, as Chen et al. (2025) do. Their
// quartiles show how stable a value is, and are no confidence interval.
//
// A measure that is undefined for a group does not stop the comparison: its
// estimate is withheld, with the reason.
func Compare(ctx context.Context, groups []survey.Group, opts *CompareOptions) (*Comparison, error) {
	if opts == nil {
		opts = new(CompareOptions)
	}
	o := ResampleOptions{
		Network: opts.Network, Measures: opts.Measures, Fraction: opts.Fraction,
		Replicates: opts.Replicates, Seed: opts.Seed, Workers: opts.Workers,
	}
	if err := o.complete(); err != nil {
		return nil, err
	}
	fits, err := fitGroups(ctx, groups, &o.Network)
	if err != nil {
		return nil, err
	}
	c := &Comparison{By: groups[0].By, Matched: !opts.Unmatched}
	done, subsamples := 0, 2*len(groups)*o.Replicates
	total, report := subsamples, func(int, int) {}
	if opts.Progress != nil {
		report = opts.Progress
	}
	if c.Matched {
		c.Estimates, err = match(ctx, fits, o.Measures, resample.Options{
			Level: opts.Level, Size: opts.Size, Replicates: opts.MatchedReplicates, Seed: opts.Seed, Workers: opts.Workers,
			Progress: func(matched, all int) { done, total = matched, all+subsamples; report(done, total) },
		})
		if err != nil {
			return nil, err
		}
		c.Warnings = slices.Concat(c.Estimates.Warnings, c.Estimates.Withheld())
	}

	o.Progress = func(int, int) { done++; report(done, total) }
	smallest := slices.MinFunc(fits, func(a, b *fitted) int { return cmp.Compare(a.network.PairSize(), b.network.PairSize()) })
	for _, f := range fits {
		o := o
		if c.Matched {
			o.Fraction *= smallest.network.PairSize() / f.network.PairSize()
		}
		subsamples, err := f.resample(ctx, &o)
		if err != nil {
			return nil, err
		}
		o.Method = Independent
		independent, err := f.resample(ctx, &o)
		if err != nil {
			return nil, err
		}
		if c.Matched {
			subsamples.Warnings = append(subsamples.Warnings, uneven(f.network)...)
		} else {
			for _, w := range subsamples.Warnings {
				c.Warnings = append(c.Warnings, inGroup(f.Name, w))
			}
		}
		c.Groups = append(c.Groups, ComparedGroup{f.Name, *subsamples, independent.Measures})
	}
	return c, nil
}

// uneven warns of a split ballot, which no one size of subsample can match.
func uneven(net *Network) []error {
	least, most := floats.Min(net.pairSizes), floats.Max(net.pairSizes)
	if most < 4*least {
		return nil
	}
	return []error{fmt.Errorf("resin: its pairs of items rest on %.0f to %.0f respondents, so its subsamples match only those of groups that were asked alike", least, most)}
}
