package resin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/polarimeter-go/polarimeter/internal/crosstab"
	"github.com/polarimeter-go/polarimeter/internal/sampling"
	"github.com/polarimeter-go/polarimeter/resample"
	"github.com/polarimeter-go/polarimeter/survey"
)

// EdgeOptions tune [EdgeIntervals] and [Changes].
type EdgeOptions struct {
	// Network says how to build the networks.
	Network Options
	// Level is the confidence level of the intervals. Zero means 0.95.
	Level float64
	// FalseDiscoveryRate is the expected share of false ones among the changes that are found. Zero means 0.05.
	FalseDiscoveryRate float64
	// Replicates is the most for each group. Zero means the defaults of package resample.
	Replicates int

	// Seed decides the draws behind the changes of strength. Edges need none.
	Seed uint64
	// Workers is the most replicates to work on at once. Zero means one for each core. It never changes a result.
	Workers int
	// Progress, if not nil, is called as replicates finish, one call at a time: for the edges, and then for the strengths.
	Progress func(done, total int)
}

func (o *EdgeOptions) resampling() resample.Options {
	return resample.Options{Weight: o.Network.Weight, Level: o.Level, Replicates: o.Replicates, Seed: o.Seed, Workers: o.Workers, Progress: o.Progress}
}

// An EdgeEstimate is the signed correlation of two nodes, whether or not it makes an edge.
type EdgeEstimate struct {
	From, To int
	resample.Estimate
}

// EdgeIntervals returns a table's network, and the correlation of every two nodes
// of different items with its interval under the table's design.
//
// Pruning and the lasso move a correlation toward zero, so the values are those
// before them: for the lasso, partial correlations. Tetrachoric edges are given as phi, as they are in pruning.
// A network that was [Network.Repaired] gets no estimates, and each says why.
func EdgeIntervals(ctx context.Context, t *survey.Table, opts *EdgeOptions) (*Network, []EdgeEstimate, error) {
	opts = cmp.Or(opts, new(EdgeOptions))
	fits, err := fitGroups(ctx, []survey.Group{{Table: t}}, &opts.Network)
	if err != nil {
		return nil, nil, err
	}
	pairs, r, err := estimateEdges(ctx, fits, opts)
	if err != nil {
		return nil, nil, err
	}
	edges, slopes := make([]EdgeEstimate, len(pairs)), fits[0].varianceSlopes()
	for k, pair := range pairs {
		e := r.Estimate(k, 0)
		if slopes != nil && e.Err == nil {
			e.Lower, e.Upper, _ = scoreInterval(e.Value, e.SE, slopes[k].slope, e.DF, r.Level)
			e.Lower, e.Upper = max(e.Lower, -1), min(e.Upper, 1)
		}
		edges[k] = EdgeEstimate{int(pair[0]), int(pair[1]), e}
	}
	return fits[0].network, edges, nil
}

// pairs lists every two nodes of different items, one pair of items after another.
func (s *nodeSet) pairs() (pairs [][2]int32) {
	for a := range len(s.first) - 1 {
		for b := a + 1; b < len(s.first)-1; b++ {
			for i := s.first[a]; i < s.first[a+1]; i++ {
				for j := s.first[b]; j < s.first[b+1]; j++ {
					pairs = append(pairs, [2]int32{int32(i), int32(j)})
				}
			}
		}
	}
	return pairs
}

// estimateEdges takes groups with the same nodes. Each pair of nodes is a measure of the result.
func estimateEdges(ctx context.Context, fits []*fitted, opts *EdgeOptions) ([][2]int32, *resample.Result, error) {
	groups, fitOf := unfit(fits)
	nodes, pairs := fits[0].network.nodes, fits[0].nodes.pairs()
	steps := fits[0].kind.resampled()
	statistic := resample.Statistic{Smooth: true, Bind: func(t *survey.Table, _ []float64) (*resample.Sums, error) {
		repaired := fitOf[t].network.Repaired()
		sums, _ := fitOf[t].reweighted(steps, func(_ *crosstab.Counts, m *matrix, values []float64) error {
			if repaired {
				return ErrTooLittleData
			}
			if err := steps.condition(m); err != nil {
				return err
			}
			for k, pair := range pairs {
				values[k] = m.signed[int(pair[0])*len(nodes)+int(pair[1])]
			}
			return nil
		})
		if repaired {
			// A repair moves the values, and hides how much they vary.
			sums.Reason = func(int) error {
				return errors.New("the correlation matrix was repaired, so partial correlations have no valid interval")
			}
		}
		return sums, nil
	}}
	for _, pair := range pairs {
		statistic.Measures = append(statistic.Measures, resample.Measure{Name: "correlation", Column: fmt.Sprint(nodes[pair[0]], " and ", nodes[pair[1]]), Min: -1, Max: 1})
	}
	o := opts.resampling()
	r, err := resample.Run(ctx, groups, statistic, &o)
	return pairs, r, err
}

// A varianceSlope says how fast the variance of an estimate among size respondents grows with its true value.
type varianceSlope struct{ slope, size float64 }

// varianceSlopes go by pair of nodes, and are nil in a belief network. In Yule's
// variance of phi, the leading term is the product of the two answers' skewnesses.
func (f *fitted) varianceSlopes() (slopes []varianceSlope) {
	if f.kind.ofItems {
		return nil
	}
	skewness := make([]float64, f.nodes.len())
	for node, p := range f.shares() {
		skewness[node] = (1 - 2*p) / math.Sqrt(p*(1-p))
	}
	var table crosstab.TwoWay
	for a, first := 0, f.nodes.first; a < len(first)-1; a++ {
		for b := a + 1; b < len(first)-1; b++ {
			table.Load(f.counts, a, b)
			for _, one := range skewness[first[a]:first[a+1]] {
				for _, other := range skewness[first[b]:first[b+1]] {
					slopes = append(slopes, varianceSlope{one * other / table.Size, table.Size})
				}
			}
		}
	}
	return slopes
}

// scoreInterval returns the interval, and the p-value of zero, for an estimate
// whose variance grows by slope with its true value. Two rare answers that by
// chance nobody gave together seem precise, but would not be if their correlation
// were higher. So each true value is tested with its own variance, if that is
// the larger, as in Wilson's interval for a share.
func scoreInterval(value, se, slope, df, level float64) (lower, upper, p float64) {
	student := distuv.StudentsT{Sigma: 1, Nu: df}
	t := student.Quantile((1 + level) / 2)
	margin := func(slope float64) float64 { return sampling.ScoreMargin(se*se, max(0, slope), t) }
	return value - margin(-slope), value + margin(slope), 2 * student.CDF(-math.Abs(value)/math.Sqrt(se*se+max(0, -slope*value)))
}
