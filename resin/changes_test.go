package resin_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"github.com/polarimeter-go/polarimeter/resample"
	"github.com/polarimeter-go/polarimeter/resin"
	"github.com/polarimeter-go/polarimeter/survey"
)

// unlinked returns the public with its first item shuffled apart from the rest.
// The correlations among the other items stay exactly as they were.
func (p *public) unlinked() *public {
	changed, order := &public{moderates: p.moderates}, rand.New(rand.NewPCG(1, 1)).Perm(len(p.answers))
	for i, person := range p.answers {
		changed.answers = append(changed.answers, append([]float64{p.answers[order[i]][0]}, person[1:]...))
	}
	return changed
}

func TestFalseDiscoveriesStayAtTheirRate(t *testing.T) {
	before, pairs := simulatedPublic(), 20
	cases := map[string]sampled{"400 against 2000": {a: fielding{n: 400}, b: fielding{n: 2000, clusters: 40}}}
	if *long {
		before, pairs = anesPublic(t, "2020"), *trials
		for _, design := range designs {
			if slices.Contains([]string{
				"1000 each", "1000 against 6000", "both in 60 clusters", "a third of moderates", "two clusters a stratum", "uneven weights", "16 clusters", "200 against 3000",
			}, design.name) {
				cases[design.name] = design.sampled
			}
		}
	}
	after := before.unlinked()
	for name, s := range cases {
		var falseShare, found, nullEdges, nullStrengths float64
		for trial := range uint64(pairs) {
			rng, opts := rand.New(rand.NewPCG(trial, 3)), &resin.EdgeOptions{Seed: trial, Replicates: 300, Workers: 1}
			a := survey.Group{Table: s.a.draw(before, rng)}
			c := must(resin.Changes(t.Context(), a, survey.Group{Table: s.b.draw(after, rng)}, opts))
			var all, wrong float64
			for _, e := range c.Edges {
				if e.Found {
					if all++; c.Before.Nodes()[e.From].Item != "q0" {
						wrong++
					}
				}
			}
			falseShare, found = falseShare+wrong/max(1, all)/float64(pairs), found+all/float64(pairs)

			// When nothing changed, the rate is the chance of finding anything at all.
			c = must(resin.Changes(t.Context(), a, survey.Group{Table: s.b.draw(before, rng)}, opts))
			if slices.ContainsFunc(c.Edges, func(e resin.EdgeChange) bool { return e.Found }) {
				nullEdges += 1 / float64(pairs)
			}
			if slices.ContainsFunc(c.Strengths, func(s resin.Change) bool { return s.Found }) {
				nullStrengths += 1 / float64(pairs)
			}
		}
		t.Logf("%-24s %.0f edges found, %.1f%% false; with no change, any edge %.1f%%, any strength %.1f%%", name, found, 100*falseShare, 100*nullEdges, 100*nullStrengths)
		assert.Greater(t, found, 5.0, name)
		assert.Less(t, falseShare, 0.05, name)
		// Two standard errors of the simulation above 5%.
		assert.Less(t, max(nullEdges, nullStrengths), 0.05+2*math.Sqrt(0.05*0.95/float64(pairs)), name)
	}
}

func TestChangesAgreeWithTheNetworks(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 4))
	a := survey.Group{Name: "before", Table: fielding{n: 1000}.draw(simulatedPublic(), rng)}
	b := survey.Group{Name: "after", Table: fielding{n: 3000, spread: 0.3}.draw(simulatedPublic().unlinked(), rng)}
	c := must(resin.Changes(t.Context(), a, b, &resin.EdgeOptions{Replicates: 200}))
	before, after := must(resin.Build(a.Table, nil)).Correlations(), must(resin.Build(b.Table, nil)).Correlations()
	require.Len(t, c.Edges, 10*25)
	for _, e := range c.Edges {
		require.InDelta(t, after.At(e.From, e.To)-before.At(e.From, e.To), e.Difference, 1e-12)
		require.Equal(t, e.P < 0.05, e.Lower > 0 || e.Upper < 0)
	}
	first := c.Strengths[c.Before.Index("q0:1")]
	assert.True(t, first.Found && first.Upper < 0)
	assert.Contains(t, c.String(), "From before to after")

	var text strings.Builder
	require.NoError(t, c.WriteCSV(&text))
	assert.Equal(t, 1+25+250, strings.Count(text.String(), "\n"))
}

// The standard error of the same correlation as a plain function of the weights equals R's; see package resample.
func TestEdgeIntervalsUseTheDesign(t *testing.T) {
	table := fielding{n: 600, clusters: 30, paired: true, spread: 0.5}.draw(simulatedPublic(), rand.New(rand.NewPCG(2, 4)))
	x, y := values(table, "q0"), values(table, "q1")
	plain := resample.Func("r", func(_ *survey.Table, w []float64) (float64, error) { return stat.Correlation(x, y, w), nil })
	want := must(resample.Run(t.Context(), []survey.Group{{Table: table}}, plain, &resample.Options{Method: resample.Jackknife})).Estimates[0]

	network := resin.Options{Correlation: resin.Pearson}
	_, edges, err := resin.EdgeIntervals(t.Context(), table, &resin.EdgeOptions{Network: network})
	require.NoError(t, err)
	assert.InEpsilonSlice(t, []float64{want.Value, want.SE, 15}, []float64{edges[0].Value, edges[0].SE, edges[0].DF}, 1e-9)

	r := must(resin.Resample(t.Context(), table, &resin.ResampleOptions{Network: network, Measures: densityAlone, Method: resin.Bootstrap, Edges: true, Replicates: 1000}))
	assert.InEpsilon(t, want.SE, stat.StdDev(r.Edges[0].Weight.Replicates, nil), 0.08)
}

func TestEdgeIntervalsCoverRareAnswers(t *testing.T) {
	p, rng := simulatedPublic(), rand.New(rand.NewPCG(3, 4))
	whole := must(resin.Build(rows{answers: p.answers}.table(survey.Design{}), nil)).Correlations()
	const samples = 100
	covered := make([]float64, 250)
	for range samples {
		_, edges, err := resin.EdgeIntervals(t.Context(), fielding{n: 120}.draw(p, rng), nil)
		require.NoError(t, err)
		for k, e := range edges {
			if want := whole.At(e.From, e.To); e.Lower <= want && want <= e.Upper {
				covered[k] += 1.0 / samples
			}
		}
	}
	assertBetween(t, 0.94, 0.98, stat.Mean(covered, nil))
	assert.Greater(t, slices.Min(covered), 0.85)
}

func TestGroupsShareOneSetOfNodes(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	common, stray := fielding{n: 1000}.sample(simulatedPublic(), rng), fielding{n: 1000}.sample(simulatedPublic(), rng)
	for row := range 50 {
		common.answers[row][0] = 6
	}
	stray.answers[0][0] = 6
	groups := []survey.Group{{Name: "common", Table: common.table(survey.Design{})}, {Name: "stray", Table: stray.table(survey.Design{})}}
	for minCount, nodes := range map[int]int{0: 25, 1: 26} {
		c := must(resin.Compare(t.Context(), groups, &resin.CompareOptions{Network: resin.Options{MinCount: minCount}, Replicates: 1, MatchedReplicates: 20}))
		assert.Equal(t, []int{nodes, nodes}, []int{c.Groups[0].Network.Len(), c.Groups[1].Network.Len()})
		assert.Equal(t, minCount == 0, strings.Contains(c.String(), "q0:6 (50)"))
		assert.Equal(t, minCount == 0, strings.Contains(c.String(), `group "stray": too few in it gave q0:6,`))
	}
}

func TestBuiltInMeasuresHaveIntervals(t *testing.T) {
	table := withExtras(respondents(1500, 0.3, 1), 1)
	measures := append(resin.SideDensityMeasures(stat.Mean(values(table, "party"), nil)), resin.ElongationMeasure(), resin.ModularityMeasure(), resin.AxisCorrelationMeasure())
	c := must(resin.Compare(t.Context(), []survey.Group{{Table: table}}, &resin.CompareOptions{
		Network: resin.Options{Weight: "w", Covariate: "party"}, Measures: measures, Fraction: 0.5, Replicates: 60, MatchedReplicates: 120,
	}))
	// Half-samples are another way to the same values.
	for k, e := range c.Estimates.Estimates {
		require.NoError(t, e.Err)
		assert.True(t, e.Lower < c.Groups[0].Measures[k].Median && c.Groups[0].Measures[k].Median < e.Upper, "%v, but %v", e, c.Groups[0].Measures[k])
	}
}
