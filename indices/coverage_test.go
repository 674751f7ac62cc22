package indices_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/polarimeter-go/polarimeter/indices"
	"github.com/polarimeter-go/polarimeter/resample"
	"github.com/polarimeter-go/polarimeter/survey"
)

var (
	long   = flag.Bool("long", false, "run the simulations at full size, which takes minutes")
	trials = flag.Int("trials", 1000, "the number of surveys in each full-size simulation")

	contrasted = flag.String("measures", "overlap,alignment", "the measures whose contrasts are simulated")
)

// questions cut a standard normal opinion into answers. The symmetric ones put
// some indices at a kink: an even split for Leik's, and tied shares for agreement.
var questions = []struct {
	name string
	cuts []float64
}{
	{"peaked", []float64{-1.3, -0.5, 0.5, 1.3}},
	{"skewed", []float64{-0.7, -0.1, 0.3, 0.8, 1.2, 1.7}},
	{"even", []float64{-0.9, 0, 0.9}},
	{"flat", []float64{-0.8416, -0.2533, 0.2533, 0.8416}},
	{"binary", []float64{0}},
	{"thermometer", nil},
	{"party", []float64{-0.3, 0.3}},
	{"like_left", []float64{-1.5, -1, -0.5, 0, 0.5, 1}},
	{"like_right", []float64{-1, -0.5, 0, 0.5, 1, 1.5}},
}

// A public's opinions each have the same loading on one trait, but for those that are apart
// from it. Without any loading, the parties are identical and the items uncorrelated.
type public struct {
	name    string
	loading float64
	apart   []string
}

var publics = []public{
	{name: "sorted", loading: 0.75}, {name: "weak", loading: 0.4}, {name: "unrelated"}, {name: "faint", loading: 0.24},
	{name: "mixed", loading: 0.65, apart: []string{"skewed", "flat", "thermometer"}},
}

func (p public) loadingOf(question string) float64 {
	if slices.Contains(p.apart, question) {
		return 0
	}
	return p.loading
}

// draw surveys n people. A clustered survey has 20 strata of 3 clusters, an
// intraclass correlation of 0.05, weights with a design effect of 1.2, and 3% gaps.
// Otherwise, if mirror is set, every second person is the opposite of the one before.
func (p public) draw(rng *rand.Rand, n int, inClusters, mirror bool) *survey.Table {
	const clusters, correlation = 60, 0.05
	width := len(questions)
	effects, normals := make([]float64, clusters*(width+1)), make([]float64, width+1)
	for i := range effects {
		effects[i] = rng.NormFloat64()
	}
	columns := make([][]float64, width+3)
	for row := range n {
		cluster := row % clusters
		for j := range normals {
			switch {
			case inClusters:
				normals[j] = math.Sqrt(1-correlation)*rng.NormFloat64() + math.Sqrt(correlation)*effects[cluster*(width+1)+j]
			case mirror && row%2 == 1:
				normals[j] = -normals[j]
			default:
				normals[j] = rng.NormFloat64()
			}
		}
		for j, q := range questions {
			loading := p.loadingOf(q.name)
			opinion := loading*normals[width] + math.Sqrt(1-loading*loading)*normals[j]
			if q.name == "skewed" || q.name == "like_left" {
				opinion = -opinion
			}
			answer := float64(sort.SearchFloat64s(q.cuts, opinion))
			if q.cuts == nil {
				answer = 100 / (1 + math.Exp(-1.5*opinion))
			}
			if inClusters && rng.Float64() < 0.03 {
				answer = math.NaN()
			}
			columns[j] = append(columns[j], answer)
		}
		for k, x := range []float64{float64(cluster / 3), float64(cluster), math.Exp(0.43 * rng.NormFloat64())} {
			columns[width+k] = append(columns[width+k], x)
		}
	}
	built := []*survey.Column{
		survey.Numbers("stratum", columns[width]), survey.Numbers("cluster", columns[width+1]), survey.Numbers("weight", columns[width+2]),
	}
	for j, q := range questions {
		built = append(built, survey.Numbers(q.name, columns[j]))
	}
	table := must(survey.New(built...))
	if inClusters {
		return must(table.WithDesign(clustered))
	}
	return table
}

func simulated(seed uint64, replicates int) *indices.Options {
	opts := &indices.Options{
		Party: "party", Left: []string{"0"}, Right: []string{"2"}, Measures: everyMeasure,
		Ratings:  []indices.Rating{{Column: "like_left", Supporters: []string{"0"}}, {Column: "like_right", Supporters: []string{"2"}}},
		Resample: resample.Options{Seed: seed, Replicates: replicates, Workers: 1},
	}
	for _, q := range questions[:6] {
		opts.Items = append(opts.Items, q.name)
	}
	return opts
}

// truth returns each measure's value in a census, which is exactly symmetric, or its known value at a kink.
func (p public) truth(t *testing.T, census int) []resample.Estimate {
	truth := measure(t, p.draw(rand.New(rand.NewPCG(0, 0)), census, false, true), simulated(0, 20)).Estimates
	unrelated := map[string]float64{
		"overlap": 1, "cpc": 0, "cpc_adjusted": 0, "alignment": 0, "sorting": 0, "alpha": 0, "first_component": 1.0 / 6,
	}
	for i, e := range truth {
		if value, known := unrelated[e.Measure]; known && p.loadingOf(e.Column) == 0 {
			truth[i].Value = value
		}
		if e.Measure == "agreement" && e.Column == "flat" {
			truth[i].Value = 0
		}
	}
	return truth
}

// rates counts how often something happens to each measure.
type rates struct {
	measures    []resample.Measure
	hits, tries []float64
}

func (r *rates) add(result *resample.Result, m int, hit bool) {
	if r.measures == nil {
		r.measures, r.hits, r.tries = result.Measures, make([]float64, len(result.Measures)), make([]float64, len(result.Measures))
	}
	r.tries[m]++
	if hit {
		r.hits[m]++
	}
}

// check logs the percentages, index by index, and holds each to the bounds.
func (r *rates) check(t *testing.T, least, most float64) {
	var log strings.Builder
	last := ""
	for m, measure := range r.measures {
		if r.tries[m] == 0 {
			continue
		}
		assert.GreaterOrEqual(t, r.tries[m], 0.98*slices.Max(r.tries), "%s is too often withheld", measure)
		rate := 100 * r.hits[m] / r.tries[m]
		if measure.Name != last {
			fmt.Fprintf(&log, "\n%-16s", measure.Name)
		}
		last = measure.Name
		fmt.Fprintf(&log, " %5.1f", rate)
		if rate < least || rate > most {
			t.Errorf("%s: %.1f%%, want %v to %v", measure, rate, least, most)
		}
	}
	t.Log(log.String())
}

func (p public) coverage(t *testing.T, truth []resample.Estimate, n int, inClusters bool, trials, replicates int) *rates {
	covered := new(rates)
	for trial := range uint64(trials) {
		r := measure(t, p.draw(rand.New(rand.NewPCG(uint64(7*n), trial)), n, inClusters, false), simulated(trial, replicates))
		for m, e := range r.Estimates {
			if e.Err == nil {
				covered.add(r, m, e.Lower-1e-9 <= truth[m].Value && truth[m].Value <= e.Upper+1e-9)
			}
		}
	}
	return covered
}

func (p public) rejections(t *testing.T, small, large int, inClusters bool, trials, replicates int) *rates {
	rejected := new(rates)
	for trial := range uint64(trials) {
		rng := rand.New(rand.NewPCG(3, trial))
		groups := []survey.Group{{Table: p.draw(rng, small, inClusters, false)}, {Table: p.draw(rng, large, inClusters, false)}}
		opts := simulated(trial, replicates)
		opts.Measures = strings.Split(*contrasted, ",")
		r := must(indices.Compare(t.Context(), groups, opts))
		for m, c := range r.Contrasts() {
			if c.Err == nil {
				rejected.add(r, m, c.P < 0.05)
			}
		}
	}
	return rejected
}

var designs = map[bool]string{false: "simple", true: "clustered"}

var kinked = []string{"overlap", "cpc", "cpc_adjusted", "alignment", "sorting", "alpha", "first_component"}

// total returns the percentage over all measures of the given names.
func (r *rates) total(names ...string) float64 {
	var hits, tries float64
	for m, measure := range r.measures {
		if slices.Contains(names, measure.Name) {
			hits, tries = hits+r.hits[m], tries+r.tries[m]
		}
	}
	return 100 * hits / tries
}

func TestIntervalsCover(t *testing.T) {
	for _, p := range []public{publics[0], publics[2]} {
		covered := p.coverage(t, p.truth(t, 30_000), 300, true, 200, 60)
		assert.InDelta(t, 95, covered.total("extremes", "leik", "gap", "standardized_gap"), 3, p.name)
		assert.InDelta(t, 95, covered.total(kinked...), 3, p.name)
	}
}

// Plain contrasts of unrelated items reject nearly always.
func TestContrastsOfUnlikeSizesHoldTheirLevel(t *testing.T) {
	assert.Less(t, publics[2].rejections(t, 200, 1600, false, 25, 42).total("overlap", "alignment"), 8.0)
	assert.InDelta(t, 5, publics[0].rejections(t, 200, 1600, true, 25, 42).total("overlap", "alignment"), 4)
}

// Overlap's noise depends on the smaller party, and not on the size of the sample.
func TestContrastsOfOverlapIgnoreThePartiesSizes(t *testing.T) {
	surveys, tolerance := 30, 4.0
	if *long {
		surveys, tolerance = *trials, 2
	}
	rejected := new(rates)
	for trial := range uint64(surveys) {
		rng := rand.New(rand.NewPCG(2, trial))
		even, uneven := publics[1].draw(rng, 1000, false, false), publics[1].draw(rng, 1500, false, false)
		party := must(uneven.Values("party"))
		uneven = must(uneven.Filter(func(row int) bool { return party[row] != 2 || row%8 == 0 }))
		opts := simulated(trial, 126)
		opts.Measures, opts.Ratings = []string{"overlap"}, nil
		r := must(indices.Compare(t.Context(), []survey.Group{{Table: even}, {Table: uneven}}, opts))
		for m, c := range r.Contrasts() {
			rejected.add(r, m, !(c.P >= 0.05))
		}
	}
	t.Logf("rejected %.1f%%", rejected.total("overlap"))
	assert.InDelta(t, 5, rejected.total("overlap"), tolerance)
}

func TestNoContrastHangsOnTheSeed(t *testing.T) {
	surveys, seeds := 1, 3
	if *long {
		surveys, seeds = 40, 10
	}
	for k := range surveys {
		rng := rand.New(rand.NewPCG(4, uint64(k)))
		groups := []survey.Group{{Table: publics[2].draw(rng, 500, k%2 == 0, false)}, {Table: publics[3].draw(rng, 1200, false, false)}}
		p := map[int][]float64{}
		for seed := range uint64(seeds) {
			opts := simulated(seed, 0)
			opts.Measures = []string{"agreement", "overlap", "cpc", "alignment", "sorting"}
			for m, c := range must(indices.Compare(t.Context(), groups, opts)).Contrasts() {
				p[m] = append(p[m], c.P)
			}
		}
		for m, values := range p {
			assert.False(t, slices.Min(values) < 0.02 && slices.Max(values) > 0.1, "survey %d, measure %d: %.3f", k, m, values)
		}
	}
}

func TestIntervalsCoverInFull(t *testing.T) {
	if !*long {
		t.Skip("needs -long")
	}
	for _, p := range publics {
		t.Run(p.name, func(t *testing.T) {
			truth := p.truth(t, 2_000_000)
			for _, n := range []int{300, 3000} {
				for _, inClusters := range []bool{false, true} {
					t.Run(fmt.Sprint(designs[inClusters], n), func(t *testing.T) {
						p.coverage(t, truth, n, inClusters, *trials, 512).check(t, 92, 98)
					})
				}
			}
		})
	}
}

func TestContrastsOfUnlikeSizesHoldTheirLevelInFull(t *testing.T) {
	if !*long {
		t.Skip("needs -long")
	}
	for _, p := range publics {
		for _, inClusters := range []bool{false, true} {
			t.Run(p.name+"/"+designs[inClusters], func(t *testing.T) {
				p.rejections(t, 500, 8000, inClusters, *trials, 384).check(t, 3, 7)
			})
		}
	}
}
