package resin

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/polarimeter-go/polarimeter/internal/crosstab"
	"github.com/polarimeter-go/polarimeter/resample"
	"github.com/polarimeter-go/polarimeter/survey"
)

// reweighted returns sums whose values are what use takes from the group's correlations
// of kind k under other weights, and a function that takes the same from a real subsample.
func (f *fitted) reweighted(k *kind, use func(c *crosstab.Counts, m *matrix, values []float64) error) (*resample.Sums, func(sums, values []float64) error) {
	type scratch struct {
		counts crosstab.Counts
		matrix *matrix
	}
	flat, pool := crosstab.NewFlat(f.sample, f.Table.Len()), sync.Pool{New: func() any { return &scratch{matrix: newMatrix(f.nodes)} }}
	values := func(squares []float64, blank float64) func(sums, values []float64) error {
		return func(sums, values []float64) error {
			s := pool.Get().(*scratch)
			defer pool.Put(s)
			flat.Reweighted(&s.counts, f.counts, sums)
			s.counts.Squares, s.matrix.blank = squares, blank
			err := k.associate(&s.counts, s.matrix)
			if err == nil {
				err = use(&s.counts, s.matrix, values)
			}
			return undefinedIfTooLittle(err, values)
		}
	}
	return &resample.Sums{Len: flat.Len, Add: flat.Add, Values: values(f.counts.Squares, 0)}, values(nil, math.NaN())
}

// undefinedIfTooLittle lets a replicate that holds no network pass, without values.
func undefinedIfTooLittle(err error, values []float64) error {
	if !errors.Is(err, ErrTooLittleData) {
		return err
	}
	for i := range values {
		values[i] = math.NaN()
	}
	return nil
}

// layers returns the matrices that the steps after associate read.
func (m *matrix) layers() [][]float64 {
	if m.tested == nil {
		return [][]float64{m.signed}
	}
	return [][]float64{m.signed, m.tested}
}

// parameters express a function of the group's network in the terms of
// [resample.Match]: a block of correlations for each pair of items, in each
// layer, and last a block of each item's covariate means.
func (f *fitted) parameters(measure func(n *Network, values []float64) error) (*resample.Parameters, error) {
	full, steps := newMatrix(f.nodes), f.kind.resampled()
	if err := steps.associate(f.counts, full); err != nil {
		return nil, err
	}
	n, first, items := f.nodes.len(), f.nodes.first, f.counts.Items
	pairs := f.nodes.pairs()
	var blocks []resample.Block
	for a := range items {
		for b := a + 1; b < len(items); b++ {
			block := resample.Block{Len: (first[a+1] - first[a]) * (first[b+1] - first[b])}
			for i := range items[a].Answers {
				block.Weight += floats.Sum(items[b].Of(f.counts.Pairs[(items[a].First+i)*f.counts.Size:]))
			}
			blocks = append(blocks, block)
		}
	}
	blocks = slices.Repeat(blocks, len(full.layers()))
	for range f.counts.Covariates {
		for k, it := range items {
			blocks = append(blocks, resample.Block{Len: first[k+1] - first[k], Weight: floats.Sum(it.Of(f.counts.Ones)), Minor: true})
		}
	}

	pack := func(c *crosstab.Counts, m *matrix, parameters []float64) error {
		for _, layer := range m.layers() {
			for k, pair := range pairs {
				parameters[k] = layer[int(pair[0])*n+int(pair[1])]
			}
			parameters = parameters[len(pairs):]
		}
		if c.Covariates != nil {
			for k, covariate := range f.nodes.frame(c).covariates {
				copy(parameters[k*n:], covariate.means)
			}
		}
		return nil
	}
	var shares []float64
	if f.kind.opts.Correlation == Tetrachoric {
		shares = f.shares()
	}
	unpack := func(parameters []float64, size float64, values []float64) error {
		m := newMatrix(f.nodes)
		m.sizes, m.undefined, m.tested = slices.Repeat([]float64{size}, len(full.sizes)), full.undefined, slices.Clone(full.tested)
		for _, layer := range m.layers() {
			for k, pair := range pairs {
				i, j, r := int(pair[0]), int(pair[1]), parameters[k]
				if math.Abs(r) > 1 {
					r = math.Copysign(1, r)
				}
				layer[i*n+j], layer[j*n+i] = r, r
			}
			parameters = parameters[len(pairs):]
		}
		if shares != nil {
			m.phiToTetrachoric(pairs, shares, size)
		}
		if err := f.kind.sparsify(m); err != nil {
			return undefinedIfTooLittle(err, values)
		}
		if slices.ContainsFunc(m.warnings, isRepair) {
			f.repairs.Add(1)
		}
		return measure(f.kind.link(f.network.frame.withMeans(parameters), m), values)
	}
	sums, ofSample := f.reweighted(steps, pack)
	return &resample.Parameters{Sums: *sums, Blocks: blocks, Measure: unpack, OfSample: ofSample}, nil
}

// shares returns the share that each node's answer has of its item.
func (f *fitted) shares() (shares []float64) {
	for _, it := range f.counts.Items {
		total := floats.Sum(it.Of(f.counts.Ones))
		for a, weight := range it.Of(f.counts.Ones) {
			if f.nodes.of[it.First+a] >= 0 {
				shares = append(shares, weight/total)
			}
		}
	}
	return shares
}

// withMeans returns the frame with other covariate means, one covariate after another.
func (f frame) withMeans(means []float64) frame {
	if len(means) == 0 {
		return f
	}
	f.nodes, f.covariates = slices.Clone(f.nodes), slices.Clone(f.covariates)
	for k := range f.covariates {
		f.covariates[k].means = slices.Clone(means[k*len(f.nodes):][:len(f.nodes)])
	}
	f.setCovariate(f.covariates[0])
	return f
}

// unfit returns the groups as they were given, and a way back from a group's table.
func unfit(fits []*fitted) (groups []survey.Group, of map[*survey.Table]*fitted) {
	of = map[*survey.Table]*fitted{}
	for _, f := range fits {
		groups, of[f.Table] = append(groups, f.Group), f
	}
	return groups, of
}

// match estimates the measures in all groups at one size.
func match(ctx context.Context, fits []*fitted, measures []Measure, o resample.Options) (*resample.Result, error) {
	groups, fitOf := unfit(fits)
	statistic := resample.Biased{Bind: func(t *survey.Table, _ []float64) (*resample.Parameters, error) {
		f := fitOf[t]
		p, err := f.parameters(func(n *Network, values []float64) (err error) {
			for k, m := range measures {
				if values[k], _, err = m.take(ctx, n); err != nil {
					return err
				}
			}
			return nil
		})
		if err == nil {
			p.Reason = func(k int) error {
				_, undefined, _ := measures[k].take(ctx, f.network)
				return undefined
			}
		}
		return p, err
	}}
	for _, m := range measures {
		statistic.Measures = append(statistic.Measures, m.described())
	}
	o.Weight = fits[0].kind.opts.Weight
	r, err := resample.Match(ctx, groups, statistic, &o)
	if err != nil {
		return nil, err
	}
	countAsNetworks(r, fits)
	return r, nil
}

const wereRepaired = "had a correlation matrix that was not positive definite, and was repaired"

// countAsNetworks makes a result count respondents as the networks do, listwise
// deletion included, and adds the networks' warnings.
func countAsNetworks(r *resample.Result, fits []*fitted) {
	for g, f := range fits {
		r.Groups[g].Respondents, r.Groups[g].LeftOut = f.network.respondents, f.network.leftOut
	}
	for i := range r.Estimates {
		r.Estimates[i].Respondents = fits[i%len(fits)].network.respondents
	}
	r.Warnings = slices.Concat(designWarnings(r), groupWarnings(fits), repairWarnings(r, fits))
}

// repairWarnings count each group's matched replicates that were repaired.
func repairWarnings(r *resample.Result, fits []*fitted) (warnings []error) {
	for g, f := range fits {
		if n := f.repairs.Load(); n > 0 {
			warnings = append(warnings, inGroup(f.Name, fmt.Errorf("resin: %d of %d replicates %s", n, r.Groups[g].Replicates, wereRepaired)))
		}
	}
	return warnings
}

// designWarnings leaves out the counts of rows, which the networks give too.
func designWarnings(r *resample.Result) []error {
	return slices.DeleteFunc(slices.Clone(r.Warnings), func(w error) bool { return errors.Is(w, resample.ErrLeftOut) })
}
