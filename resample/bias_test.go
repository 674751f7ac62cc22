package resample_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/polarimeter-go/polarimeter/resample"
	"github.com/polarimeter-go/polarimeter/survey"
)

func TestCorrectKeepsThePlainValueAndTakesOffTheBias(t *testing.T) {
	groups := []survey.Group{normalGroup(400, rand.New(rand.NewPCG(2, 2)))}
	mean := must(resample.Run(t.Context(), groups, resample.Mean("x"), nil)).Estimates[0]
	r := must(resample.Correct(t.Context(), groups, squaredMean(-mean.Value), &resample.Options{Replicates: 20_000}))

	// A linear measure has no bias, and gets the usual interval.
	linear := r.Estimate(1, 0)
	assert.Equal(t, mean.Value, linear.Value)
	assert.InDeltaSlice(t, []float64{mean.SE, mean.Lower, mean.Upper}, []float64{linear.SE, linear.Lower, linear.Upper}, 0.04*mean.SE)

	// At its minimum the square is SE² times a chi-square, of mean 1. At a kink, the bias could be 1/(√2−1) times that.
	square := r.Estimate(0, 0)
	assert.Zero(t, square.Value)
	assert.Less(t, square.Lower/(mean.SE*mean.SE), -1/(math.Sqrt2-1)-1.96*math.Sqrt2)
}

// For the square of one mean, the usual interval of the mean gives one of the square, to compare with.
func TestTheIntervalOfASquareFollowsThatOfItsRoot(t *testing.T) {
	groups := []survey.Group{normalGroup(400, rand.New(rand.NewPCG(2, 2)))}
	mean := must(resample.Run(t.Context(), groups, resample.Mean("x"), nil)).Estimates[0]
	for _, z := range []float64{0, 1, 3, 10} {
		statistic := squaredMean(z*mean.SE - mean.Value)
		statistic.Measures[0] = resample.Measure{Name: "square", Max: math.Inf(1), Square: true}
		square := must(resample.Correct(t.Context(), groups, statistic, nil)).Estimate(0, 0)
		// Near 0 a true value is refused only by samples above it, so the lower end is that of a one-sided interval.
		assert.InDelta(t, map[float64]float64{3: 3 - 1.65, 10: 10 - 1.966}[z], math.Sqrt(square.Lower)/mean.SE, 0.15, z)
		assert.InDelta(t, z+1.966, math.Sqrt(square.Upper)/mean.SE, 0.3, z)
	}
}

func TestCorrectComparesAsMatchDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	groups := []survey.Group{normalGroup(100, rng), normalGroup(1000, rng), normalGroup(300, rng), normalGroup(20, rng)}
	groups[3].Name = "tiny"
	opts := &resample.Options{Replicates: 1024}
	matched := must(resample.Match(t.Context(), groups, squaredMean(0), opts))
	corrected := must(resample.Correct(t.Context(), groups, squaredMean(0), opts))
	plain := must(resample.Run(t.Context(), groups, resample.Mean("x"), nil))
	joined, err := resample.Join([]resample.Measure{{Name: "square"}, {Name: "mean", Column: "x"}}, plain, corrected)
	require.NoError(t, err)

	times := []float64{1, 2, 3, 4}
	for _, r := range []*resample.Result{corrected, joined, joined.Select(nil, nil)} {
		assert.InDelta(t, math.Pow(plain.Estimate(0, 3).Value, 2), r.Estimate(0, 3).Value, 1e-12)
		assert.NoError(t, r.Estimate(0, 3).Err)
		want, got := matched.Contrast(0, 0, 1), r.Contrast(0, 0, 1)
		assert.Equal(t, []float64{want.ValueA, want.ValueB, 50}, []float64{got.ValueA, got.ValueB, got.Size})
		// For few sampling units Match adds 2/100 to the variance, and Correct half as much.
		assert.InEpsilon(t, want.SE/1.005, got.SE, 0.002)
		assert.Equal(t, corrected.Test(0), r.Test(0))
		assert.Equal(t, matched.Trend(0, times).Slope, r.Trend(0, times).Slope)
		require.Len(t, r.Warnings, 2)
		assert.ErrorContains(t, r.Warnings[0], `group "tiny": measures that noise biases are not compared: the group is too small`)
		assert.Equal(t, &resample.MatchedWarning{Measures: []string{"square", "mean"}, Size: 50}, r.Warnings[1])
	}
	assert.Equal(t, plain.Contrast(0, 0, 3), joined.Contrast(1, 0, 3))

	joined = must(resample.Join(slices.Concat(plain.Measures, matched.Measures[:1]), plain, matched))
	assert.Equal(t, []float64{0, 0, 50}, []float64{joined.Size, joined.Estimate(0, 0).Size, joined.Estimate(1, 0).Size})
	_, err = resample.Join(plain.Measures, plain, plain.Select(nil, func(g resample.Group) bool { return g.Name != "tiny" }))
	assert.ErrorContains(t, err, "not of the same groups")
	_, err = resample.Join(plain.Measures, corrected)
	assert.ErrorContains(t, err, "has the measure mean of x")
}
