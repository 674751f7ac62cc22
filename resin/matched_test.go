package resin_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"github.com/polarimeter-go/polarimeter/internal/fixture"
	"github.com/polarimeter-go/polarimeter/resample"
	"github.com/polarimeter-go/polarimeter/resin"
	"github.com/polarimeter-go/polarimeter/survey"
)

var (
	long       = flag.Bool("long", false, "run the statistical tests at full size")
	trials     = flag.Int("trials", 1000, "pairs of samples in each design, with -long")
	replicates = flag.Int("replicates", 384, "replicates of each group, with -long")
	publicName = flag.String("public", "2020", "with -long, whom to sample: a wave of ANES from 2000 on, gss, pew, luders or wide")
	measureSet = flag.String("measures", "shapes", "with -long, what to measure: density, shapes (and density), layoutless or all")
)

var (
	densityAlone = []resin.Measure{resin.DensityMeasure()}
	withShapes   = []resin.Measure{resin.DensityMeasure(), resin.LinearizationMeasure(), resin.ElongationMeasure()}
)

// measures returns the measures that the flag names.
func (p *public) measures() []resin.Measure {
	layoutless := append([]resin.Measure{resin.SeparationMeasure(), resin.ModularityMeasure()}, resin.SideDensityMeasures(0)...)
	return map[string][]resin.Measure{
		"density": densityAlone, "shapes": withShapes, "layoutless": slices.Concat(densityAlone, layoutless),
		"layout": append(slices.Clone(withShapes), resin.AxisCorrelationMeasure()),
		"all":    slices.Concat(withShapes, []resin.Measure{resin.AxisCorrelationMeasure()}, layoutless),
	}[*measureSet]
}

// threeBallots asks everybody the first two items, and two of the other three.
func threeBallots(lot float64, item int) bool { return item != 2+int(3*lot) }

var designs = []struct {
	name string
	sampled
}{
	{"1000 each", sampled{a: fielding{n: 1000}, b: fielding{n: 1000}}},
	{"1000 against 6000", sampled{a: fielding{n: 1000}, b: fielding{n: 6000}}},
	{"both in 60 clusters", sampled{a: fielding{n: 1500, clusters: 60}, b: fielding{n: 1500, clusters: 60}}},
	{"one in 60 clusters", sampled{a: fielding{n: 1500, clusters: 60}, b: fielding{n: 1500}}},
	{"the same 40 clusters", sampled{a: fielding{n: 2000, clusters: 40}, halves: true}},
	{"85% of moderates", sampled{a: fielding{n: 1000, reach: 0.85}, b: fielding{n: 1000}}},
	{"a third of moderates", sampled{a: fielding{n: 1000, reach: 1.0 / 3}, b: fielding{n: 1000}}},
	{"three items reversed", sampled{a: fielding{n: 1000, reversed: 3}, b: fielding{n: 1000}}},
	{"split ballot", sampled{a: fielding{n: 2000, asked: threeBallots}, b: fielding{n: 2000}}},
	{"panel", sampled{a: fielding{n: 1000}, b: fielding{n: 1000}, kept: 0.6}},
	{"two clusters a stratum", sampled{a: fielding{n: 1500, clusters: 60, paired: true}, b: fielding{n: 1500, clusters: 60, paired: true}}},
	{"supplied replicates", sampled{a: fielding{n: 1500, clusters: 60, paired: true, supplied: true}, b: fielding{n: 1000}}},
	{"uneven weights", sampled{a: fielding{n: 2000, spread: 0.8}, b: fielding{n: 1000}}},
	{"16 clusters", sampled{a: fielding{n: 1000, clusters: 16}, b: fielding{n: 1000, clusters: 16}}},
	{"150 each", sampled{a: fielding{n: 150}, b: fielding{n: 150}}},
	{"200 against 3000", sampled{a: fielding{n: 200}, b: fielding{n: 3000}}},
	{"400 against 3000", sampled{a: fielding{n: 400}, b: fielding{n: 3000}}},
	{"30 clusters", sampled{a: fielding{n: 1000, clusters: 30}, b: fielding{n: 1000, clusters: 30}}},
	{"100 against 600", sampled{a: fielding{n: 100}, b: fielding{n: 600}}},
	{"80 against 400", sampled{a: fielding{n: 80}, b: fielding{n: 400}}},
	{"60 against 300", sampled{a: fielding{n: 60}, b: fielding{n: 300}}}, // too small for a p
}

// A truth gives the mean of each measure, on the scale on which it is tested, over simple random
// samples of a public. It builds their networks one by one, and so owes nothing to matching.
type truth struct {
	*public
	measures []resin.Measure
	samples  int
	atSize   map[float64][]float64
}

// at interpolates between sizes that lie a fifth apart.
func (tr *truth) at(size float64, measure int) float64 {
	step := math.Floor(4 * math.Log2(size))
	below, above := math.Round(math.Exp2(step/4)), math.Round(math.Exp2((step+1)/4))
	share := math.Log(size/below) / math.Log(above/below)
	return (1-share)*tr.mean(below)[measure] + share*tr.mean(above)[measure]
}

func (tr *truth) mean(size float64) []float64 {
	if tr.atSize[size] == nil {
		rng, means, counts := rand.New(rand.NewPCG(7, uint64(size))), make([]float64, len(tr.measures)), make([]float64, len(tr.measures))
		for range tr.samples {
			net, err := resin.Build(fielding{n: int(size)}.draw(tr.public, rng), &resin.Options{MinCount: 1, Covariate: tr.covariate()})
			if errors.Is(err, resin.ErrTooLittleData) {
				continue // an item is constant
			}
			for k, m := range tr.measures {
				if value, err := m.Of(must(net, err)); err == nil && !math.IsNaN(value) {
					counts[k]++
					means[k] += (tested(m, value) - means[k]) / counts[k]
				}
			}
		}
		tr.atSize[size] = means
	}
	return tr.atSize[size]
}

func tested(m resin.Measure, value float64) float64 {
	switch {
	case m.Ratio:
		return math.Log(value)
	case m.Name == "axis_correlation":
		return math.Atanh(value)
	}
	return value
}

// A record tallies one measure over many pairs of samples.
type record struct {
	tests, rejected float64
	errors, widths  [2][]float64 // by group
	covered         [2]float64
}

func (r *record) add(result *resample.Result, tr *truth, measure int) {
	if c := result.Contrast(measure, 0, 1); c.Err == nil {
		if r.tests++; c.P < 0.05 {
			r.rejected++
		}
	}
	for g := range 2 {
		if e, m := result.Estimate(measure, g), tr.measures[measure]; e.Err == nil {
			want := tr.at(result.Size, measure)
			r.errors[g], r.widths[g] = append(r.errors[g], tested(m, e.Value)-want), append(r.widths[g], tested(m, e.Upper)-tested(m, e.Lower))
			if tested(m, e.Lower) <= want && want <= tested(m, e.Upper) {
				r.covered[g]++
			}
		}
	}
}

func (r *record) level() float64         { return r.rejected / r.tests }
func (r *record) coverage(g int) float64 { return r.covered[g] / float64(len(r.errors[g])) }

// width is the mean width over that which the spread of the estimates about the true value calls for.
func (r *record) width(g int) float64 {
	return stat.Mean(r.widths[g], nil) / (2 * 1.96 * math.Sqrt(stat.MomentAbout(2, r.errors[g], 0, nil)))
}

func simulateDesign(t *testing.T, s sampled, tr *truth, trials, replicates int) []record {
	records := make([]record, len(tr.measures))
	for trial := range uint64(trials) {
		groups := s.draw(tr.public, rand.New(rand.NewPCG(trial, 11)))
		p := must(resin.PermutationTest(t.Context(), groups[0], groups[1],
			&resin.PermutationOptions{Network: resin.Options{Covariate: tr.covariate()}, Measures: tr.measures, Replicates: replicates, Seed: trial, Workers: 1}))
		for k := range records {
			records[k].add(p.Estimates, tr, k)
		}
	}
	return records
}

// The quick form of the next test: density alone, over four designs together.
func TestDensityKeepsItsLevel(t *testing.T) {
	tr := &truth{simulatedPublic(), densityAlone, 300, map[float64][]float64{}}
	var level, coverage, width float64
	for _, s := range []sampled{
		{a: fielding{n: 300, reversed: 3}, b: fielding{n: 900, asked: threeBallots}},
		{a: fielding{n: 600, clusters: 30}, b: fielding{n: 300, reach: 0.5}},
		{a: fielding{n: 300}, b: fielding{n: 300}, kept: 0.6},
		{a: fielding{n: 400, clusters: 40, paired: true, supplied: true}, b: fielding{n: 400, clusters: 40, paired: true}},
	} {
		r := simulateDesign(t, s, tr, 100, 84)[0]
		assert.Less(t, r.level(), 0.13)
		level, coverage, width = level+r.level()/4, coverage+(r.coverage(0)+r.coverage(1))/8, width+(r.width(0)+r.width(1))/8
	}
	assertBetween(t, 0.025, 0.075, level)
	assertBetween(t, 0.92, 0.98, coverage)
	assertBetween(t, 0.9, 1.25, width)
}

func TestComparisonsKeepTheirLevel(t *testing.T) {
	if !*long {
		t.Skip("needs -long")
	}
	p := namedPublic(t, *publicName)
	tr := &truth{p, p.measures(), 3000, map[float64][]float64{}}
	for _, design := range designs {
		t.Run(design.name, func(t *testing.T) {
			line := fmt.Sprintf("%-24s", design.name)
			replicates := *replicates
			if design.a.asked != nil {
				replicates *= 4 // the default number, because its uneven pairs make fewer much noisier
			}
			for k, r := range simulateDesign(t, design.sampled, tr, *trials, replicates) {
				if r.tests < 0.1*float64(*trials) {
					line += " | no p"
					continue
				}
				line += fmt.Sprintf(" | %4.1f%%  %.1f %.1f  %.2f %.2f", 100*r.level(), 100*r.coverage(0), 100*r.coverage(1), r.width(0), r.width(1))
				if k == 0 {
					assertBetween(t, 0.03, 0.07, r.level())
				}
				assert.LessOrEqual(t, r.level(), 0.08)
				for g := range 2 {
					assertBetween(t, 0.92, 0.98, r.coverage(g))
					assert.LessOrEqual(t, r.width(g), 1.25)
				}
			}
			t.Log(line)
		})
	}
}

// withGaps is the public of all the respondents of a wave, whatever they skipped.
func withGaps(wave *survey.Table) *public {
	p := &public{answers: make([][]float64, wave.Len())}
	for _, item := range anesItems {
		for row, answer := range values(wave, item) {
			p.answers[row] = append(p.answers[row], answer)
		}
	}
	return p
}

// power returns the share of pairs of samples, of 1,000 each, in which linearization is found to rise.
func power(t *testing.T, before, after *public, pairs int, opts *resin.PermutationOptions) (share float64) {
	for trial := range uint64(pairs) {
		rng := rand.New(rand.NewPCG(trial, 2))
		a, b := survey.Group{Table: fielding{n: 1000}.draw(before, rng)}, survey.Group{Table: fielding{n: 1000}.draw(after, rng)}
		if d := must(resin.PermutationTest(t.Context(), a, b, opts)).Differences[1]; d.P < 0.05 && d.Value > 1 {
			share += 1 / float64(pairs)
		}
	}
	t.Logf("found in %.1f%% of %d", 100*share, pairs)
	return share
}

func TestPowerForLinearization(t *testing.T) {
	if !*long {
		assert.Greater(t, power(t, anesPublic(t, "2016"), anesPublic(t, "2020"), 20, &resin.PermutationOptions{Replicates: 180}), 2.0/3)
		return
	}
	t.Run("complete answers", func(t *testing.T) {
		assert.GreaterOrEqual(t, power(t, anesPublic(t, "2016"), anesPublic(t, "2020"), *trials, nil), 0.85)
	})
	// Gaps leave about 790 respondents to the least pair of items.
	t.Run("with gaps", func(t *testing.T) {
		assert.GreaterOrEqual(t, power(t, withGaps(anesWaves(t)[4].Table), withGaps(anesWaves(t)[5].Table), *trials, nil), 0.85)
	})
}

func TestNoVerdictOnANESHangsOnTheSeed(t *testing.T) {
	items := []string{"VCF0839", "VCF0806", "VCF0809", "VCF0830", "VCF0838"}
	table := must(survey.Open(fixture.Survey(t, "anes_1984_2020.csv"), nil))
	waves, _, err := must(must(table.DeclareSuspectsMissing(items...)).WithDesign(survey.Design{Weight: "VCF0009z"})).Split("VCF0004")
	require.NoError(t, err)
	require.Len(t, waves, 11)
	seeds := 2
	if *long {
		seeds = 10
	} else {
		waves = []survey.Group{waves[0], waves[8], waves[10]}
	}
	least, most := map[[3]int]float64{}, map[[3]int]float64{}
	for seed := range uint64(seeds) {
		r := must(resin.Compare(t.Context(), waves, &resin.CompareOptions{Network: resin.Options{Items: items}, Measures: withShapes, Replicates: 1, Seed: seed})).Estimates
		for m := range withShapes {
			require.Less(t, r.Contrast(m, 0, len(waves)-1).P, 0.01)
			for a := range waves {
				for b := range a {
					key, p := [3]int{m, a, b}, r.Contrast(m, a, b).P
					if require.False(t, math.IsNaN(p)); seed == 0 {
						least[key] = p
					}
					least[key], most[key] = min(least[key], p), max(most[key], p)
				}
			}
		}
	}
	widest := 1.0
	for key := range least {
		assert.False(t, least[key] < 0.02 && most[key] > 0.1, "%v: p runs from %v to %v", key, least[key], most[key])
		if least[key] < 0.1 && most[key] > 0.02 {
			widest = max(widest, most[key]/least[key])
		}
	}
	t.Logf("near 0.05, the largest p of a contrast is at most %.1f times its least", widest)
}

func TestPermutationTestFindsARealDifference(t *testing.T) {
	a := survey.Group{Name: "a", Table: respondents(1000, 0.6, 0)}
	b := survey.Group{Name: "b", Table: respondents(1000, 0.1, 1)}
	run := func(workers int) *resin.Permutation {
		return must(resin.PermutationTest(t.Context(), a, b, &resin.PermutationOptions{Replicates: 168, Workers: workers}))
	}
	p := run(1)
	require.Equal(t, p, run(8))
	for _, d := range p.Differences {
		assert.Less(t, d.P, 0.001)
		assert.Greater(t, d.Value, d.Q3)
	}
	assert.Equal(t, p.Differences[0].B-p.Differences[0].A, p.Differences[0].Value)
	assert.Equal(t, p.Differences[1].B/p.Differences[1].A, p.Differences[1].Value)
	assert.Empty(t, p.Warnings)

	var text strings.Builder
	require.NoError(t, p.WriteCSV(&text))
	assert.Regexp(t, `\nlinearization,a,b,[\d.]+,[\d.]+,[\d.e-]+,ratio,`, text.String())
}

// Density sums thousands of correlations here, so a fraction of a percent too little
// noise in each put the large group's value 2.6 standard errors too low.
func TestDensityOfManyItemsIsUnbiased(t *testing.T) {
	tr := &truth{namedPublic(t, "wide"), densityAlone, 600, map[float64][]float64{}}
	r := simulateDesign(t, sampled{a: fielding{n: 182}, b: fielding{n: 2000}}, tr, 12, 32)[0]
	assert.InDelta(t, 0, stat.Mean(r.errors[1], nil)/tr.at(91, 0), 0.005)
}

// The party of those who gave an answer needs the noise of the matched size too,
// although more respondents were asked each item than each pair.
func TestTheAxisCorrelationOfASplitBallotIsUnbiased(t *testing.T) {
	tr := &truth{namedPublic(t, "2020"), []resin.Measure{resin.AxisCorrelationMeasure()}, 500, map[float64][]float64{}}
	r := simulateDesign(t, sampled{a: fielding{n: 2000, asked: threeBallots}, b: fielding{n: 700}}, tr, 25, 32)[0]
	assert.InDelta(t, 0, stat.Mean(r.errors[0], nil), 0.06)
}
