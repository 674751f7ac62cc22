package resample_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/polarimeter-go/polarimeter/resample"
	"github.com/polarimeter-go/polarimeter/survey"
)

// squaredMean is (mean of x + shift)², whose expected value among m respondents
// is (μ + shift)² + σ²/m. Its second measure is the mean itself.
func squaredMean(shift float64) resample.Biased {
	return resample.Biased{
		Measures: []resample.Measure{{Name: "square"}, {Name: "mean"}},
		Bind: func(t *survey.Table, weights []float64) (*resample.Parameters, error) {
			sums, err := resample.Mean("x").Bind(t, weights)
			if err != nil {
				return nil, err
			}
			return &resample.Parameters{
				Sums: *sums, Blocks: []resample.Block{{Len: 1, Weight: floats.Sum(weights)}},
				Measure: func(mean []float64, _ float64, values []float64) error {
					values[0], values[1] = (mean[0]+shift)*(mean[0]+shift), mean[0]
					return nil
				},
			}, nil
		},
	}
}

func normalGroup(n int, rng *rand.Rand) survey.Group {
	x := make([]float64, n)
	for i := range x {
		x[i] = rng.NormFloat64()
	}
	return survey.Group{Table: must(survey.New(survey.Numbers("x", x)))}
}

func TestMatchRemovesTheEffectOfSize(t *testing.T) {
	const trials = 300
	rng, means := rand.New(rand.NewPCG(1, 1)), make([]float64, 2)
	for trial := range uint64(trials) {
		groups := []survey.Group{normalGroup(100, rng), normalGroup(1000, rng)}
		r := must(resample.Match(t.Context(), groups, squaredMean(0), &resample.Options{Replicates: 84, Seed: trial}))
		require.Equal(t, 50.0, r.Size)
		floats.AddScaled(means, 1.0/trials, []float64{r.Estimate(0, 0).Value, r.Estimate(0, 1).Value})
	}
	assert.InEpsilonSlice(t, []float64{1.0 / 50, 1.0 / 50}, means, 0.1)
}

// For a mean, matching must give the jackknife's standard errors, which equal R's.
// Its allowance for so few clusters adds about 2%.
func TestMatchHasTheDesignsCovariance(t *testing.T) {
	supplied, names := withReplicates(t, true)
	lone := must(synthetic().Filter(func(row int) bool { return row%3 > 0 }))
	strata, clusters := must(lone.Weights("stratum")), must(lone.Weights("cluster"))
	lone = must(lone.Filter(func(row int) bool { return strata[row] > 3 || clusters[row] == 1 }))
	for name, table := range map[string]*survey.Table{
		"clusters": must(synthetic().WithDesign(clustered)),
		"lone":     must(lone.WithDesign(clustered)),
		"panel":    must(synthetic().WithDesign(survey.Design{Weight: "weight", Panel: "id"})),
		"supplied": must(supplied.WithDesign(survey.Design{Weight: "weight", Replicates: &survey.ReplicateWeights{Columns: names, Kind: survey.Bootstrap}})),
	} {
		groups := syntheticGroups(must(table.Rename("q4", "x")))[:2]
		want := must(resample.Run(t.Context(), groups, resample.Mean("x"), nil))
		got := must(resample.Match(t.Context(), groups, squaredMean(0), &resample.Options{Replicates: 12_000}))
		for g := range groups {
			assert.InDelta(t, want.Estimate(0, g).Value, got.Estimate(1, g).Value, 0.06*want.Estimate(0, g).SE, name)
			assert.InDelta(t, 1.02, got.Estimate(1, g).SE/want.Estimate(0, g).SE, 0.07, name)
		}
		assert.InEpsilon(t, want.Contrast(0, 0, 1).SE, got.Contrast(1, 0, 1).SE/1.02, 0.07, name)
	}
}

func TestMatchWithholdsWhatItCannotSupport(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	groups := []survey.Group{normalGroup(400, rng), normalGroup(30, rng), normalGroup(900, rng)}
	statistic := squaredMean(1)
	r := must(resample.Match(t.Context(), groups, statistic, nil))
	assert.Equal(t, 200.0, r.Size, "the tiny group does not lower the others")
	assert.ErrorContains(t, r.Estimate(1, 1).Err, "its effective size is 30")
	assert.InDelta(t, 1, r.Estimate(0, 0).Value, 0.3)
	assert.Equal(t, 2, r.Test(1).Groups)

	r = must(resample.Match(t.Context(), groups, statistic, &resample.Options{Size: 400}))
	assert.ErrorContains(t, r.Estimate(1, 0).Err, "800 are needed")
	assert.NoError(t, r.Estimate(0, 2).Err)

	clusters := make([]int, 400)
	for row := range clusters {
		clusters[row] = row % 20
	}
	inFew := must(must(groups[0].Table.With(survey.Numbers("cluster", clusters))).WithDesign(survey.Design{Cluster: "cluster"}))
	statistic.Measures[0].Rough = true
	r = must(resample.Match(t.Context(), []survey.Group{{Table: inFew}}, statistic, nil))
	assert.ErrorContains(t, r.Estimate(0, 0).Err, "needs 25 degrees of freedom, and has 19")
	assert.NoError(t, r.Estimate(1, 0).Err)

	// The logarithm of a mean near zero is undefined about half of the time.
	statistic.Measures[1].Ratio = true
	e := must(resample.Match(t.Context(), groups, statistic, nil)).Estimate(1, 2)
	assert.True(t, math.IsNaN(e.Value))
	assert.ErrorContains(t, e.Err, "% of the replicates")
}

// Atanh(tanh(mean)) is linear, so on Fisher's scale everything must be as for the mean.
func TestACorrelationIsComparedByFishersZ(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	groups := []survey.Group{shiftedGroup(200, 1.5, rng), shiftedGroup(200, 1.7, rng)}
	statistic := squaredMean(0)
	bind := statistic.Bind
	statistic.Measures[0].Correlation = true
	statistic.Bind = func(t *survey.Table, weights []float64) (*resample.Parameters, error) {
		p, err := bind(t, weights)
		if err != nil {
			return nil, err
		}
		p.Measure = func(mean []float64, _ float64, values []float64) error {
			values[0], values[1] = math.Tanh(mean[0]), mean[0]
			return nil
		}
		return p, nil
	}
	r := must(resample.Match(t.Context(), groups, statistic, nil))
	got, z := r.Estimate(0, 0), r.Estimate(1, 0)
	assert.InDelta(t, math.Tanh(z.Value), got.Value, 1e-9)
	// A correlation's interval allows for a little more bias.
	assert.InDeltaSlice(t, []float64{z.Lower, z.Upper}, []float64{math.Atanh(got.Lower), math.Atanh(got.Upper)}, 0.06*z.SE)
	contrast, trend := r.Contrast(0, 0, 1), r.Trend(0, []float64{0, 1})
	assert.InDelta(t, r.Contrast(1, 0, 1).P, contrast.P, 1e-9)
	assert.InDelta(t, contrast.P, trend.P, 1e-9)
	assert.InEpsilon(t, contrast.Difference, trend.Slope, 0.02)
	assert.Equal(t, contrast.P < 0.05, contrast.Lower > 0)
}
