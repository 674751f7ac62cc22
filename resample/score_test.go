package resample_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/polarimeter-go/polarimeter/resample"
	"github.com/polarimeter-go/polarimeter/survey"
)

// absoluteMean is |mean of x|, which has a kink at 0.
func absoluteMean() resample.Biased {
	statistic := squaredMean(0)
	bind := statistic.Bind
	statistic.Bind = func(t *survey.Table, weights []float64) (*resample.Parameters, error) {
		p, err := bind(t, weights)
		if err == nil {
			p.Measure = func(mean []float64, _ float64, values []float64) error {
				values[0], values[1] = math.Abs(mean[0]), mean[0]
				return nil
			}
		}
		return p, err
	}
	return statistic
}

func shiftedGroup(n int, mean float64, rng *rand.Rand) survey.Group {
	x := make([]float64, n)
	for i := range x {
		x[i] = mean + rng.NormFloat64()
	}
	return survey.Group{Table: must(survey.New(survey.Numbers("x", x)))}
}

// foldedMean is the expected |mean| of n standard normal values around μ.
func foldedMean(mu, n float64) float64 {
	z := mu * math.Sqrt(n)
	return mu*(2*distuv.UnitNormal.CDF(z)-1) + 2*distuv.UnitNormal.Prob(z)/math.Sqrt(n)
}

// The small group's mean has a standard error of 0.1. Tested by its own variance,
// it would differ from an equal large group in 17% of the samples at a mean of 0.13.
func TestContrastsCoverAtAndBesideAKink(t *testing.T) {
	const trials = 250
	for _, means := range [][2]float64{{0, 0}, {0.13, 0.13}, {0.4, 0}, {0, 0.3}} {
		covered := 0.0
		for trial := range uint64(trials) {
			rng := rand.New(rand.NewPCG(trial, 5))
			groups := []survey.Group{shiftedGroup(100, means[0], rng), shiftedGroup(1000, means[1], rng)}
			c := must(resample.Correct(t.Context(), groups, absoluteMean(), &resample.Options{Replicates: 192, Seed: trial})).Contrast(0, 0, 1)
			require.Equal(t, c.P < 0.05, c.Lower > 0 || c.Upper < 0)
			if want := foldedMean(means[1], c.Size) - foldedMean(means[0], c.Size); c.Lower <= want && want <= c.Upper {
				covered += 1.0 / trials
			}
		}
		assert.Greater(t, covered, 0.92, "means %v", means)
	}
}

// By its own variance, a small group beside the kink would differ in 11% of these samples.
func TestARoughMeasureIsTestedWithTheLargeGroupsVariance(t *testing.T) {
	const trials = 250
	statistic, rejected := absoluteMean(), 0.0
	statistic.Measures[0].Rough = true
	for trial := range uint64(trials) {
		rng := rand.New(rand.NewPCG(trial, 6))
		groups := []survey.Group{shiftedGroup(100, 0.17, rng), shiftedGroup(1000, 0.17, rng)}
		if must(resample.Match(t.Context(), groups, statistic, &resample.Options{Replicates: 192, Seed: trial})).Contrast(0, 0, 1).P < 0.05 {
			rejected += 1.0 / trials
		}
	}
	assert.Less(t, rejected, 0.07)
}
