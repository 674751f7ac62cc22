package resample

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/polarimeter-go/polarimeter/survey"
)

// A Biased statistic is one that noise moves, so that its expected value depends
// on the sample size. It is a function of parameters, such as correlations, that
// are smooth and nearly unbiased.
type Biased struct {
	Measures []Measure
	// Bind is called once for each group, as that of a [Statistic] is.
	Bind func(t *survey.Table, weights []float64) (*Parameters, error)
}

// Parameters express a [Biased] statistic of one table.
type Parameters struct {
	// Sums give the parameters as their values, and the reasons for undefined measures.
	Sums
	// Blocks divide the parameters, in order, among the respondents that they rest on.
	Blocks []Block
	// Measure sets each of the values from parameters with the noise of size
	// respondents, and to NaN if it is undefined. Noise can take a parameter out of its
	// range. Size is 0 where [Correct] leaves a group at its own size. Measure may
	// overwrite the parameters, and is called from several goroutines at once.
	Measure func(parameters []float64, size float64, values []float64) error
	// OfSample, if not nil, sets the parameters of a small sample from its sums, in which each row
	// has the weight 1. NaN marks those that its measures would do without, such as the
	// correlations of an answer that nobody in it gave. [Match] then adds as much noise as
	// such samples really have, which matters to a measure of many parameters.
	OfSample func(sums, parameters []float64) error
}

// A Block is a run of parameters that rest on the same respondents, such as the
// correlations between the answers to two items.
type Block struct {
	Len int
	// Weight is the summed weight of those respondents.
	Weight float64
	// Minor says that the block has no say in the matched size. Nor has one without weight.
	Minor bool
}

// defaultMatchedReplicates uses each draw of noise once.
const defaultMatchedReplicates = maxDraws / classes * patterns

// Match estimates what a statistic would be, on average, in a simple random
// sample of one size from each group's population. That size, Result.Size, is
// half the least effective size of any block in any group. A group too small to
// be measured is withheld, and does not lower the size of the others.
//
// Every respondent is used. Each replicate flips the signs of the sampling units'
// contributions at random, and adds just enough noise to the parameters to give
// each block the precision of Result.Size respondents. The estimate is the mean
// over replicates. Its variance comes from the covariance of replicates whose
// noise is mirrored, and includes the error of drawing only so many. A group much
// larger than the others gets up to nine times as many replicates. One whose
// effective size is under 80 is too small.
func Match(ctx context.Context, groups []survey.Group, statistic Biased, opts *Options) (*Result, error) {
	m, err := beginMatch(ctx, groups, statistic, opts, false)
	if err != nil {
		return nil, err
	}
	if err := m.match(ctx); err != nil {
		return nil, err
	}
	return m.result, nil
}

// A matching is the work on a biased statistic.
type matching struct {
	Options
	result  *Result
	groups  []*matchedGroup
	samples []*sample
	schemes []scheme // by sample

	draws, factorials int
	progress          progress
	fewParameters     bool // as a statistic of Correct has
}

// beginMatch binds the statistic to the groups.
func beginMatch(ctx context.Context, groups []survey.Group, statistic Biased, opts *Options, fewParameters bool) (*matching, error) {
	o, err := opts.complete(defaultMatchedReplicates)
	if err != nil {
		return nil, err
	}
	if statistic.Bind == nil {
		return nil, errors.New("resample: the statistic has no Bind function")
	}
	r, bound, samples, err := begin(ctx, groups, statistic.Measures, &o)
	if err != nil {
		return nil, err
	}
	if float64(o.Replicates)*float64(len(r.Estimates)) > maxCovariances {
		return nil, fmt.Errorf("resample: %d replicates of %d estimates are too many to keep", o.Replicates, len(r.Estimates))
	}
	m := &matching{
		Options: o, result: r, samples: samples, groups: make([]*matchedGroup, len(bound)),
		draws: maxDraws, factorials: (o.Replicates + patterns - 1) / patterns, progress: progress{report: o.Progress},
		fewParameters: fewParameters,
	}
	if o.Size > 0 && o.Size < m.smallestMatch() {
		return nil, fmt.Errorf("resample: Size is %v: want at least %v", o.Size, m.smallestMatch())
	}
	for k, s := range samples {
		for i, g := range s.groups {
			matched := &matchedGroup{group: g, sample: k, inSample: i, weight: floats.Sum(g.weights)}
			matched.unitCount = len(slices.Compact(slices.Clone(g.units)))
			if err := safely(func() error { return matched.bind(statistic) }); err != nil {
				return nil, g.wrap(err)
			}
			m.groups[g.index], m.draws = matched, min(m.draws, drawsFor(len(matched.full)))
			r.Groups[g.index].Method = SignFlips
		}
		if s.frame.Scales != nil {
			m.schemes = append(m.schemes, s.supplied())
		} else {
			m.schemes = append(m.schemes, s.jackknife(s.deletions(maxDraws, true)))
		}
	}
	return m, nil
}

// match fills in the result at the matched size.
func (m *matching) match(ctx context.Context) error {
	for _, g := range m.groups {
		if err := m.effectiveSizes(ctx, g); err != nil {
			return cmp.Or(stopped(ctx), g.wrap(err))
		}
	}
	measured := m.chooseSize()
	for _, g := range measured {
		if err := safely(func() error { g.urn = g.newUrn(); return m.findExcess(ctx, g) }); err != nil {
			return cmp.Or(stopped(ctx), g.wrap(err))
		}
		g.plan(m.result.Size, m.factorials)
		for _, s := range g.planned() {
			m.result.Groups[g.index].Replicates += s.factorials * patterns
			m.progress.total += s.factorials * patterns
		}
	}
	for _, g := range measured {
		if err := m.replicate(ctx, g, g.planned()...); err != nil {
			return err
		}
	}
	m.setMatched(measured)
	return nil
}

// A matchedGroup is a group with its parameters.
type matchedGroup struct {
	*group
	*Parameters
	sample, inSample int       // the index of its sample, and its own in that
	weight           float64   // of all its rows
	unitCount        int       // of the sampling units in which it has a member
	full             []float64 // the parameters in the full sample
	sizes            []float64 // the effective size of each block, or NaN
	least            float64   // of those
	excess           float64   // see findExcess

	forMean, forVariance *series // they may be the same
	urn                  urn
}

func (g *matchedGroup) planned() []*series {
	return slices.Compact([]*series{g.forVariance, g.forMean})
}

func (g *matchedGroup) bind(statistic Biased) (err error) {
	if g.Parameters, err = statistic.Bind(g.Table, slices.Clone(g.byRow)); err != nil {
		return err
	}
	if g.Parameters == nil || g.Measure == nil {
		return errors.New("the statistic's parameters need a Measure function")
	}
	if err := g.group.bind(&g.Sums); err != nil {
		return err
	}
	for _, b := range g.Blocks {
		g.full = append(g.full, make([]float64, b.Len)...)
	}
	return g.Values(slices.Clone(g.total), g.full)
}
