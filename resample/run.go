package resample

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/polarimeter-go/polarimeter/internal/parallel"
	"github.com/polarimeter-go/polarimeter/internal/stream"
	"github.com/polarimeter-go/polarimeter/survey"
)

const (
	defaultReplicates = 2000
	// fewestReplicates is the least that may be asked for: fewer say little about a variance.
	fewestReplicates = 20
	// mostUndefined is the share of random or supplied replicates in which a measure may be undefined.
	mostUndefined = 0.1
)

// Run estimates a statistic in each group, with its standard error and interval
// under the groups' design. For one table, pass []survey.Group{{Table: t}}.
//
// The variance is the design's sum of squared deviations over the replicates,
// without a finite population correction. Intervals use Student's t with as many
// degrees of freedom as there are clusters less strata, or fewer if some clusters
// or weights dominate. Groups whose designs were declared apart, as on separate
// files, count as independent.
//
// A measure that is undefined in a group does not stop the others: its
// [Estimate] gives the reason.
func Run(ctx context.Context, groups []survey.Group, statistic Statistic, opts *Options) (*Result, error) {
	o, err := opts.complete(defaultReplicates)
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
	for _, g := range bound {
		if err := cmp.Or(stopped(ctx), r.estimate(g, statistic)); err != nil {
			return nil, err
		}
	}
	if o.Method == "" && statistic.Smooth {
		o.Method = Jackknife
	}
	schemes, p := make([]scheme, len(samples)), &progress{report: o.Progress}
	for k, s := range samples {
		switch {
		case s.frame.Scales != nil:
			schemes[k] = s.supplied()
		case o.Method == Jackknife:
			schemes[k] = s.jackknife(s.deletions(o.Replicates, false))
		default:
			schemes[k] = s.bootstrap(o.Replicates)
		}
		p.total += len(schemes[k].scales)
	}
	for k, s := range samples {
		m, err := r.replicate(ctx, s, schemes[k], seedOf(o.Seed, k), o.Workers, p)
		if err != nil {
			return nil, cmp.Or(stopped(ctx), err)
		}
		r.setVariances(s, schemes[k], m)
	}
	r.finish()
	return r, nil
}

// seedOf gives independent samples independent draws.
func seedOf(seed uint64, sample int) uint64 { return stream.New(seed, sample).Uint64() }

// progress counts the replicates of all samples as one task.
type progress struct {
	report      func(done, total int)
	done, total int
}

func (p *progress) advance(replicates int) {
	if p.done += replicates; p.report != nil {
		p.report(p.done, p.total)
	}
}

func (p *progress) pool(workers, replicatesPerJob int) parallel.Pool {
	return parallel.Pool{Workers: workers, Progress: func(int, int) { p.advance(replicatesPerJob) }}
}

// estimate binds the statistic to a group, and records its full-sample values.
func (r *Result) estimate(g *group, statistic Statistic) error {
	values := make([]float64, len(r.Measures))
	err := safely(func() error {
		sums, err := statistic.Bind(g.Table, slices.Clone(g.byRow))
		if err != nil {
			return err
		}
		if err := g.bind(sums); err != nil {
			return err
		}
		if err := sums.Values(slices.Clone(g.total), values); err != nil {
			return err
		}
		r.setValues(g, values)
		return nil
	})
	if err != nil {
		return g.wrap(err)
	}
	return nil
}

// setValues records a group's full-sample values, and the reasons for those that it lacks.
func (r *Result) setValues(g *group, values []float64) {
	for m, value := range values {
		e := r.at(m, g.index)
		e.Value = value
		if math.IsNaN(value) {
			e.withhold(g.reason(m, "it has no value in this group"))
		}
	}
}

// reason returns the statistic's own reason why a measure is undefined, or else the given one.
func (g *group) reason(measure int, otherwise string) error {
	if g.sums.Reason != nil {
		if err := g.sums.Reason(measure); err != nil {
			return err
		}
	}
	return errors.New(otherwise)
}

// moments add up the deviations of replicates from the full sample. Vectors go
// by group of the sample and then by measure, and products by pair of groups.
type moments struct {
	counted, scaled []float64 // the deviations times their counts, and times their scales too
	products        []float64
	undefined       []float64 // the number of replicates without a value
}

// replicate works through a scheme. Batches are added up in order, so that
// neither rounding depends on the workers nor memory on the replicates.
func (r *Result) replicate(ctx context.Context, s *sample, scheme scheme, seed uint64, workers int, p *progress) (*moments, error) {
	measures, groups := len(r.Measures), len(s.groups)
	width := measures * groups
	m := &moments{make([]float64, width), make([]float64, width), make([]float64, width*groups), make([]float64, width)}
	size := min(len(scheme.scales), max(16, min(512, 1<<20/width)))
	batch := make([]float64, size*width)

	type worker struct {
		replicator
		scratch []float64
	}
	workers = cmp.Or(workers, runtime.GOMAXPROCS(0))
	idle := make(chan *worker, min(workers, size))
	for range cap(idle) {
		idle <- &worker{replicator: scheme.newWorker()}
	}
	for first := 0; first < len(scheme.scales); first += size {
		n := min(size, len(scheme.scales)-first)
		err := p.pool(workers, 1).Run(ctx, n, func(i int) error {
			w := <-idle
			defer func() { idle <- w }()
			w.start(first+i, rand.New(stream.New(seed, first+i)))
			for k, g := range s.groups {
				w.scratch = slices.Grow(w.scratch[:0], g.sums.Len)[:g.sums.Len]
				deviations := batch[i*width+k*measures:][:measures]
				err := safely(func() error {
					if !w.sums(k, w.scratch) {
						clear(deviations)
						return nil
					}
					err := g.sums.Values(w.scratch, deviations)
					for j := range deviations {
						deviations[j] -= r.at(j, g.index).Value
					}
					return err
				})
				if err != nil {
					return g.wrap(err)
				}
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		for i := range n {
			m.add(batch[i*width:][:width], measures, scheme.scales[first+i], scheme.counts[first+i])
		}
	}
	return m, nil
}

func (m *moments) add(deviations []float64, measures int, scale, count float64) {
	for j, d := range deviations {
		if math.IsNaN(d) || math.IsInf(d, 0) {
			m.undefined[j] += count
			deviations[j] = 0
		}
	}
	floats.AddScaled(m.counted, count, deviations)
	floats.AddScaled(m.scaled, count*scale, deviations)
	for a := 0; a < len(deviations); a += measures {
		products := m.products[a/measures*len(deviations):]
		for b := a; b < len(deviations); b += measures {
			for j, d := range deviations[a:][:measures] {
				products[b+j] += count * scale * d * deviations[b+j]
			}
		}
	}
}

// setVariances turns moments into the covariances of the sample's groups.
func (r *Result) setVariances(s *sample, scheme scheme, m *moments) {
	measures := len(r.Measures)
	count, scale := floats.Sum(scheme.counts)+scheme.idleCount, floats.Dot(scheme.counts, scheme.scales)+scheme.idleScale
	center := func(j int) float64 {
		if s.mse {
			return 0
		}
		return m.counted[j] / count
	}
	// Replicates without a value were added as zero, so the others count for more.
	inflation := func(j int) float64 { return math.Sqrt(count / (count - m.undefined[j])) }
	for a, first := range s.groups {
		g := &r.Groups[first.index]
		g.Method, g.Replicates = scheme.method, len(scheme.scales)
		for j := range measures {
			i, e := a*measures+j, r.at(j, first.index)
			for b := a; b < len(s.groups); b++ {
				k := b*measures + j
				sum := m.products[a*len(m.counted)+k] - center(i)*m.scaled[k] - center(k)*m.scaled[i] + center(i)*center(k)*scale
				r.setCovariance(j, first.index, s.groups[b].index, sum*inflation(i)*inflation(k))
			}
			e.DF = min(e.DF, float64(len(scheme.scales)-1))
			// The one jackknife replicate that fails is the one that matters most.
			if lost := m.undefined[i]; lost > mostUndefined*count || lost > 0 && scheme.method == Jackknife {
				e.withhold(fmt.Errorf("it has no interval, because it rests on too few sampling units: %.0f of %.0f replicates have no value", lost, count))
			}
		}
	}
}
