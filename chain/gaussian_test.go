package chain

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/polarimeter-go/polarimeter/mcmc"
)

// pew_impact.csv is from SciPy, its posteriors by quadrature.
func TestPaperMatchesSciPy(t *testing.T) {
	eachReference(t, "pew_ideology.csv", "pew_impact.csv", &ImpactOptions{Gaussian: &Gaussian{}, Warmup: 1000, Draws: 2000}, func(im *Impact, want func(string) float64) {
		require.InDelta(t, want("mean_position"), must(Mean(im.Wave.Shares)), 1e-6)
		require.InDelta(t, want("lambda_ml"), im.MaximumLikelihood, 1e-6)
		require.InDelta(t, want("lambda_least_squares"), im.LeastSquares, 1e-6)
		require.InDelta(t, want("posterior_mean"), im.Mean, 0.001)
		require.InEpsilon(t, want("posterior_sd"), im.SD, 0.1)
		if math.IsInf(want("kl_from_1994"), 1) {
			require.True(t, math.IsInf(im.FromBaseline, 1) && math.IsInf(im.FromModel, 1))
			require.Len(t, im.Warnings, 1)
			require.ErrorIs(t, im.Warnings[0], ErrEmptyPosition)
			return
		}
		require.InDelta(t, want("kl_from_1994"), im.FromBaseline, 1e-6)
		require.InDelta(t, want("kl_from_model"), im.FromModel, 1e-6)
		require.Empty(t, im.Warnings)
	})
}

func TestSquaredErrorMatchesItsDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 2))
	for range 500 {
		n := []int{2, 7, 20, 500}[rng.IntN(4)]
		baseline, later := randomShares(rng, n, []float64{1, 60}[rng.IntN(2)]), randomShares(rng, n, 1)
		impact := math.Exp(2 * rng.NormFloat64())
		want := floats.Distance(must(Tilt(baseline, Right, impact)), later, 2)
		require.InDelta(t, want*want, newSquaredError(baseline, later).at(impact), 1e-12)
	}
}

func TestPriorThatCutsOffThePosteriorIsReported(t *testing.T) {
	baseline, later := Wave{Shares: bell(7)}, Wave{Shares: must(Tilt(bell(7), Right, 3))}
	im, err := EstimateImpact(t.Context(), baseline, later, Right, &ImpactOptions{Gaussian: &Gaussian{}})
	require.NoError(t, err)
	require.Contains(t, im.String(), "the best fit, 3, is not inside the prior")

	im, err = EstimateImpact(t.Context(), baseline, later, Right, &ImpactOptions{Gaussian: &Gaussian{Upper: 5}})
	require.NoError(t, err)
	require.Empty(t, im.Warnings)
	require.InDelta(t, 3, im.Median, 0.01)
}

// peerPosterior is the posterior of metropolis.R, whose variance of 1e-5 in
// shares is the default 0.1 in percents.
func peerPosterior(tb testing.TB) mcmc.Sampler {
	g, err := Gaussian{}.resolved()
	require.NoError(tb, err)
	return g.sampler(bell(21), must(Tilt(bell(21), Right, 1.13)), Right)
}

func TestStepsDoNotAllocate(t *testing.T) {
	sampler := peerPosterior(t)
	// The runtime's own allocations only ever add, so the fewest of several runs are the sampler's.
	allocations := func(draws int) float64 {
		fewest := math.Inf(1)
		for range 5 {
			fewest = min(fewest, testing.AllocsPerRun(1, func() {
				_, err := sampler.Run(t.Context(), &mcmc.Options{Schedule: mcmc.Unchecked, Chains: 1, Warmup: 1000, Draws: draws})
				require.NoError(t, err)
			}))
		}
		return fewest
	}
	require.InDelta(t, allocations(1000), allocations(50_000), 5)
}

// BenchmarkImpactPosterior times one chain of 10,000 warm-up and 200,000 kept
// steps, and reports its bulk effective draws a second.
func BenchmarkImpactPosterior(b *testing.B) {
	sampler := peerPosterior(b)
	opts := &mcmc.Options{Schedule: mcmc.Unchecked, Chains: 1, Workers: 1, Warmup: 10_000, Draws: 200_000}
	effective := 0.0
	b.ReportAllocs()
	for b.Loop() {
		opts.Seed++
		result, err := sampler.Run(b.Context(), opts)
		b.StopTimer()
		require.NoError(b, err)
		effective += must(mcmc.BulkESS(result.Traces[0].Chains))
		b.StartTimer()
	}
	b.ReportMetric(effective/b.Elapsed().Seconds(), "ESS/s")
}

func TestGaussianSaysWhenThePosteriorIsThePrior(t *testing.T) {
	im, err := EstimateImpact(t.Context(), Wave{Shares: []float64{0, 1, 0}}, Wave{Shares: []float64{0.3, 0.3, 0.4}}, Right, &ImpactOptions{Gaussian: &Gaussian{}})
	require.NoError(t, err)
	require.Contains(t, im.String(), "reflects the prior's bounds")
	require.NotContains(t, im.String(), "NaN")
}
