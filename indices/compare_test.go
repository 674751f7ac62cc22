package indices_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/polarimeter-go/polarimeter/indices"
	"github.com/polarimeter-go/polarimeter/internal/fixture"
	"github.com/polarimeter-go/polarimeter/resample"
	"github.com/polarimeter-go/polarimeter/survey"
)

var everyMeasure = strings.Fields(`variance kurtosis bimodality extremes agreement leik tastle_wierman blair_lacy esteban_ray
	gap standardized_gap overlap cpc cpc_adjusted alignment sorting alpha first_component
	affective_gap wagner_spread wagner_distance reiljan`)

// quick is enough replicates for tests that look at values alone.
var quick = resample.Options{Replicates: 20}

// everything asks for every index of the reference survey.
func everything(items ...string) *indices.Options {
	opts := &indices.Options{Items: items, Party: "party", Left: parties[:1], Right: parties[2:], Measures: everyMeasure, Resample: quick}
	for p, column := range likes {
		opts.Ratings = append(opts.Ratings, indices.Rating{Column: column, Supporters: parties[p : p+1]})
	}
	return opts
}

func measure(t testing.TB, table *survey.Table, opts *indices.Options) *resample.Result {
	t.Helper()
	r, err := indices.Compare(t.Context(), []survey.Group{{Table: table}}, opts)
	require.NoError(t, err)
	return r
}

func estimate(r *resample.Result, name, column string) resample.Estimate {
	return r.Estimate(r.Index(name, column), 0)
}

func split(table *survey.Table, column string) []survey.Group {
	groups, _, err := table.Split(column)
	return must(groups, err)
}

func referenceSurvey(design survey.Design) *survey.Table {
	return must(must(survey.Open("testdata/design_survey.csv", nil)).WithDesign(design))
}

func requireValues(t *testing.T, r *resample.Result, column string, want figures, names map[string]string) {
	t.Helper()
	for name, inR := range names {
		require.InDelta(t, want.number(t, inR), estimate(r, name, column).Value, tolerance, "%s of %q", name, column)
	}
}

func TestCompareEqualsR(t *testing.T) {
	ofAnyItem := map[string]string{
		"variance": "variance_population", "kurtosis": "excess_kurtosis", "bimodality": "bimodality_population", "gap": "party_gap",
		"standardized_gap": "cohen_d_population", "overlap": "overlap", "cpc": "cpc", "cpc_adjusted": "cpc_adjusted_n_kish",
	}
	eachReference(t, func(t *testing.T, table *survey.Table, want figures) {
		r := measure(t, table, everything(items...))
		assert.Empty(t, r.Withheld())
		for _, item := range items {
			want := want.at(t, "variables", item)
			requireValues(t, r, item, want, ofAnyItem)
			requireValues(t, r, item, want, map[string]string{
				"agreement": "agreement", "leik": "leik", "tastle_wierman": "tastle_wierman",
				"blair_lacy": "blair_lacy_l2", "esteban_ray": "esteban_ray_1.6",
			})
			shares := field[[]float64](t, want, "shares")
			assert.InDelta(t, shares[0]+shares[len(shares)-1], estimate(r, "extremes", item).Value, tolerance)
			assert.EqualValues(t, want.number(t, "n"), estimate(r, "leik", item).Respondents)
		}
		requireValues(t, r, "", want.at(t, "items"), map[string]string{
			"alignment": "alignment_pairwise", "sorting": "partisanship", "alpha": "alpha_keyed",
			"first_component": "first_component_pairwise", "cpc": "cpc", "cpc_adjusted": "cpc_adjusted_n_kish",
		})
		assert.EqualValues(t, want.at(t, "items").number(t, "n_listwise"), estimate(r, "alpha", "").Respondents)
		assert.Contains(t, r.Warnings, &indices.ReversedWarning{Items: []string{"q3"}})
		requireValues(t, r, "", want.at(t, "affective_sample_shares"), map[string]string{
			"wagner_spread": "spread", "wagner_distance": "distance_over_others", "reiljan": "reiljan",
		})

		opts := everything("thermometer", "q1")
		opts.Sensitivity, opts.Ratings[0].Vote, opts.Ratings[1].Vote, opts.Ratings[2].Vote = 1, 40, 25, 35
		r = measure(t, table, opts)
		requireValues(t, r, "thermometer", want.at(t, "variables", "thermometer"), ofAnyItem)
		requireValues(t, r, "q1", want.at(t, "variables", "q1"), map[string]string{"esteban_ray": "esteban_ray_1"})
		requireValues(t, r, "", want.at(t, "affective_given_shares"), map[string]string{
			"wagner_spread": "spread_by_votes", "wagner_distance": "distance_by_votes_rescaled", "reiljan": "reiljan",
		})
		// With the supporters' shares as votes, and no gaps, the mean affective gap is Reiljan's index.
		for p, share := range field[[]float64](t, want.at(t, "affective_sample_shares"), "vote_shares") {
			opts.Ratings[p].Vote = share
		}
		requireValues(t, measure(t, table, opts), "", want.at(t, "affective_sample_shares"), map[string]string{"affective_gap": "reiljan"})
	})
}

// withReplicates adds the reference's bootstrap multipliers to its survey.
func withReplicates(t *testing.T) (*survey.Table, survey.Design) {
	byCluster := map[string]fixture.Row{}
	for _, row := range fixture.CSV(t, "testdata/design_replicates.csv") {
		byCluster[row["stratum"]+" "+row["cluster"]] = row
	}
	table, rows := referenceSurvey(survey.Design{}), fixture.CSV(t, "testdata/design_survey.csv")
	replicates := &survey.ReplicateWeights{Kind: survey.Bootstrap, Multipliers: true}
	for k := range 80 {
		name, values := fmt.Sprint("rep", k+1), make([]float64, len(rows))
		for i, row := range rows {
			values[i] = byCluster[row["stratum"]+" "+row["cluster"]].Number(t, name)
		}
		table, replicates.Columns = must(table.With(survey.Numbers(name, values))), append(replicates.Columns, name)
	}
	return table, survey.Design{Weight: "weight", Replicates: replicates}
}

// requireErrors holds each group, and then the contrast of the first two, to R's standard errors.
func requireErrors(t *testing.T, groups []survey.Group, opts indices.Options, field string, want figures, names ...string) {
	t.Helper()
	opts.Measures = []string{"variance", "gap"}
	r := must(indices.Compare(t.Context(), groups, &opts))
	for m, measure := range r.Measures {
		for g, name := range names {
			got := r.Contrast(m, 0, 1).SE
			if g < len(groups) {
				got = r.Estimate(m, g).SE
			}
			inR := want.at(t, name, "statistics", measure.Name+"_"+measure.Column)
			require.InEpsilon(t, inR.number(t, field), got, tolerance, "%s in %s", measure, name)
		}
	}
}

func TestStandardErrorsEqualRSurvey(t *testing.T) {
	want := readFigures(t, "../resample/testdata/design.json").at(t, "synthetic")
	table, supplied := withReplicates(t)
	for field, design := range map[string]survey.Design{
		"se_jkn": clustered, "se_supplied": supplied, "se_panel": {Weight: "weight", Panel: "id"}, "se_rows": {Weight: "weight"},
	} {
		groups := split(must(table.WithDesign(design)), "wave")
		groups = append(groups, survey.Group{Table: must(groups[0].Table.Where("rural", "1"))})
		opts := indices.Options{Items: []string{"q1", "q4", "thermometer"}, Party: "party", Left: parties[:1], Right: parties[2:]}
		requireErrors(t, groups, opts, field, want, "wave1", "wave2", "wave1_rural", "difference")
	}
}

func TestStandardErrorsInTheGSSEqualRSurvey(t *testing.T) {
	columns := []string{"polviews", "eqwlth", "helppoor", "partyid", "wtssall", "vstrat", "vpsu", "sex", "race"}
	table := must(survey.Open(fixture.Survey(t, "GSS2018.dta"), &survey.Options{Columns: columns}))
	table = must(table.WithDesign(survey.Design{Weight: "wtssall", Strata: "vstrat", Cluster: "vpsu"}))
	groups := append(split(table, "sex"), survey.Group{Table: table}, survey.Group{Table: must(table.Where("race", "2"))})
	opts := indices.Options{Items: columns[:3], Party: "partyid", Left: []string{"0..2"}, Right: []string{"4", "5..6"}}
	want := readFigures(t, "../resample/testdata/design.json").at(t, "gss")
	requireErrors(t, groups, opts, "se_jkn", want, "men", "women", "all", "black", "difference")
}

// numbers returns every figure of a result's estimates and contrasts.
func numbers(r *resample.Result) (all []float64) {
	for _, e := range r.Estimates {
		all = append(all, e.Value, e.SE, e.Lower, e.Upper)
	}
	for _, c := range r.Contrasts() {
		all = append(all, c.Difference, c.Lower, c.Upper, c.P)
	}
	return all
}

func TestNeitherTheUnitOfWeightsNorTheWorkersChangeAResult(t *testing.T) {
	table, opts := referenceSurvey(clustered), everything("q1", "q3", "q4", "thermometer")
	want := numbers(must(indices.Compare(t.Context(), split(table, "wave"), opts)))
	opts.Resample.Workers = 3
	assert.Equal(t, fmt.Sprint(want), fmt.Sprint(numbers(must(indices.Compare(t.Context(), split(table, "wave"), opts)))))
	for _, factor := range []float64{1e-12, 7, 1e12} {
		weights := must(table.Weights(""))
		floats.Scale(factor, weights)
		opts.Resample.Weight = "rescaled"
		rescaled := must(table.With(survey.Numbers("rescaled", weights)))
		assert.InDeltaSlice(t, want, numbers(must(indices.Compare(t.Context(), split(rescaled, "wave"), opts))), 1e-7)
	}
}

func TestMirroringTheScalesChangesOnlyTheSignOfGaps(t *testing.T) {
	table, opts := referenceSurvey(clustered), everything(items...)
	want := measure(t, table, opts)
	for _, item := range items[:4] {
		values := must(table.Values(item))
		floats.Scale(-1, values)
		table = must(table.With(survey.Numbers(item, values)))
	}
	for i, e := range measure(t, table, opts).Estimates {
		if (e.Measure == "gap" || e.Measure == "standardized_gap") && slices.Contains(items[:4], e.Column) {
			e.Value, e.Lower, e.Upper = -e.Value, -e.Upper, -e.Lower
		}
		w := want.Estimates[i]
		assert.InDeltaSlice(t, []float64{w.Value, w.Lower, w.Upper}, []float64{e.Value, e.Lower, e.Upper}, 1e-9, e)
	}
}

// Tiny tables with gaps leave many indices undefined, and put others at their bounds.
func TestEveryEstimateIsInRangeOrHasAReason(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	for range 60 {
		n, gaps := 4+rng.IntN(1<<rng.IntN(8)), rng.Float64()*rng.Float64()
		column := func(name string, answers int) *survey.Column {
			values := make([]float64, n)
			for i := range values {
				values[i] = float64(rng.IntN(answers))
				if rng.Float64() < gaps {
					values[i] = math.NaN()
				}
			}
			return survey.Numbers(name, values)
		}
		table := must(survey.New(column("a", 1+rng.IntN(4)), column("b", 5), column("c", 1+rng.IntN(500)), column("party", 3),
			column(likes[0], 3), column(likes[1], 11), column(likes[2], 2), column("weight", 9)))
		opts := everything("a", "b", "c")
		opts.Left, opts.Right = []string{"0"}, []string{"2"}
		for p := range opts.Ratings {
			opts.Ratings[p].Supporters = []string{fmt.Sprint(p)}
		}
		half := func(k int) survey.Group {
			return survey.Group{Table: must(table.Filter(func(row int) bool { return row%2 == k }))}
		}
		r, err := indices.Compare(t.Context(), []survey.Group{half(0), half(1)}, opts)
		require.NoError(t, err)
		for i, e := range r.Estimates {
			m := r.Measures[i/2]
			if e.Err != nil {
				require.ErrorIs(t, e.Err, indices.ErrUndefined)
				require.NotContains(t, e.Err.Error(), "no value in this group", e)
				continue
			}
			if e.Measure == "cpc_adjusted" && e.Column == "" {
				e.Value = max(e.Value, e.Lower) // it may be adjusted to below the population's interval
			}
			ascending := []float64{m.Min, e.Lower, e.Value + 1e-12, e.Upper + 2e-12, m.Max + 3e-12}
			require.True(t, slices.IsSorted(ascending) && e.SE > 0, "%v in %v to %v", e, m.Min, m.Max)
		}
		for _, c := range r.Contrasts() {
			require.Equal(t, c.Err != nil, math.IsNaN(c.P), c)
		}
	}
}

func TestAnUndefinedIndexGivesItsReasonAndTheOthersGoOn(t *testing.T) {
	table := referenceSurvey(clustered)
	cycle := func(name string, answers ...string) *survey.Column {
		return survey.Texts(name, slices.Repeat(answers, table.Len())[:table.Len()])
	}
	table = must(table.With(cycle("constant", "3"), cycle("binary", "0", "1", "1"), cycle("text", "red", "green", "blue"),
		cycle("blank", ""), cycle("odd", "1", "", "2", "", "3", ""), cycle("even", "", "1", "", "2", "", "3")))
	for _, c := range []struct{ items, right, measure, column, reason string }{
		{"constant", "Right", "kurtosis", "constant", "everyone gave the same answer"},
		{"constant", "Right", "leik", "constant", "the scale has only one position"},
		{"constant", "Right", "cpc", "constant", "everyone gave the same answer"},
		{"constant", "Right", "alignment", "", `"constant" does not vary`},
		{"binary", "Right", "agreement", "binary", "fewer than three positions"},
		{"binary", "Right", "bimodality", "binary", "fewer than three positions"},
		{"text", "Right", "variance", "text", "text answers have no order"},
		{"text", "Right", "alpha", "", "too few items have ordered answers"},
		{"blank", "Right", "overlap", "blank", "nobody answered"},
		{"thermometer", "Right", "leik", "thermometer", "the item is continuous"},
		{"odd even", "Right", "first_component", "", `nobody answered both "odd" and "even"`},
		{"odd even", "Right", "alpha", "", "nobody answered every item"},
		{"q2", "Far right", "gap", "q2", "nobody of the right party answered"},
		{"q2", "Far right", "overlap", "q2", "nobody of the right party answered"},
		{"q2", "Far right", "cpc", "", "nobody of the right party answered"},
		{"q2", "Far right", "sorting", "", "nobody of the right party answered"},
		{"q2", "Far right", "reiljan", "", `no supporter of the party of "like_right"`},
	} {
		opts := everything(append(strings.Fields(c.items), "q1")...)
		opts.Right, opts.Ratings[2].Supporters = []string{c.right}, []string{c.right}
		r := measure(t, table, opts)
		e := estimate(r, c.measure, c.column)
		assert.True(t, math.IsNaN(e.Value), c)
		assert.ErrorContains(t, e.Err, c.reason)
		assert.Contains(t, r.String(), c.reason)
		assert.NoError(t, errors.Join(estimate(r, "leik", "q1").Err, estimate(r, "agreement", "q1").Err), c)
	}

	r := measure(t, table, everything("text", "q1", "q2"))
	assert.Equal(t, estimate(measure(t, table, everything("q1", "q2")), "alignment", ""), estimate(r, "alignment", ""))
	assert.ErrorIs(t, r.Warnings[0], survey.ErrUnordered)
}

func TestTheDefaultSetIsWhatTheOptionsAllow(t *testing.T) {
	table := referenceSurvey(clustered)
	for want, opts := range map[string]indices.Options{
		"variance kurtosis bimodality":     {Items: []string{"thermometer"}},
		"variance kurtosis bimodality cpc": {Items: []string{"thermometer"}, Party: "party"},
		"wagner_spread wagner_distance":    {Ratings: []indices.Rating{{Column: likes[0]}, {Column: likes[1]}}},

		"variance kurtosis bimodality extremes agreement leik alignment alpha first_component": {Items: items},
	} {
		opts.Resample = quick
		var names []string
		for _, m := range measure(t, table, &opts).Measures {
			names = append(names, m.Name)
		}
		assert.Equal(t, strings.Fields(want), slices.Compact(names))
	}
}

func TestGroupsShareOneScaleAndReportTheirGaps(t *testing.T) {
	group := func(answers ...float64) survey.Group {
		return survey.Group{Table: must(survey.New(survey.Numbers("q", answers)))}
	}
	r := must(indices.Compare(t.Context(), []survey.Group{group(1, 5, math.NaN()), group(2, 2, 4, 4)}, &indices.Options{Items: []string{"Q"}}))
	assert.Equal(t, 0.5, r.Estimate(r.Index("leik", "q"), 1).Value)
	assert.ErrorContains(t, r.Warnings[0], `different scales for "q"`)
	assert.Equal(t, &indices.LeftOutWarning{Rows: 7, Columns: []string{"q"}, Unanswered: []int{1}}, r.Warnings[1])
}

func TestCompareRefusesBadOptions(t *testing.T) {
	groups := split(referenceSurvey(clustered), "wave")
	one, two := []string{"q1"}, []indices.Rating{{Column: likes[0], Vote: 1}, {Column: likes[1]}}
	for reason, opts := range map[string]*indices.Options{
		"nothing to measure":           nil,
		"the limit is 200":             {Items: slices.Repeat(one, 201)},
		"unknown column":               {Items: []string{"q9"}},
		`"q1" is named twice`:          {Items: []string{"q1", "Q1"}},
		"go together":                  {Items: one, Party: "party", Left: one},
		"in Options.Party":             {Items: one, Left: one, Right: one},
		"Left is given to two parties": {Items: one, Party: "party", Left: parties[:1], Right: parties},
		"needs two or more":            {Ratings: two[:1]},
		"party 2 of 2 has the vote 0":  {Ratings: two},
		"want 0 to 1.6":                {Items: one, Sensitivity: 2},
		`no measure "gini"`:            {Items: one, Measures: []string{"gini"}},
		"gap needs Options.Left":       {Items: one, Measures: []string{"gap"}},
		"Level is 95":                  {Items: one, Resample: resample.Options{Level: 95}},
	} {
		assert.ErrorContains(t, failure(indices.Compare(t.Context(), groups, opts)), reason)
	}
	assert.ErrorContains(t, failure(indices.Compare(t.Context(), nil, everything("q1"))), "no groups")
	assert.ErrorContains(t, failure(indices.Compare(t.Context(), []survey.Group{{}}, everything("q1"))), "no rows")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, failure(indices.Compare(ctx, groups, everything(items...))), context.Canceled)
}

func TestSuspectCodesOfAllColumnsComeInOneError(t *testing.T) {
	text := "a,b,party\n" + strings.Repeat("1,1,1\n2,2,2\n3,3,3\n4,4,1\n5,5,2\n", 20) + "99,-9,99\n"
	table := must(survey.ReadCSV(strings.NewReader(text), nil))
	_, err := indices.Compare(t.Context(), []survey.Group{{Table: table}}, &indices.Options{Items: []string{"a", "b"}, Party: "party"})
	suspects, ok := errors.AsType[*survey.SuspectError](err)
	require.True(t, ok, err)
	assert.Len(t, suspects.Suspects, 3)
}

func TestProgressRisesOnceToItsTotal(t *testing.T) {
	var shares []float64
	opts := everything(items...)
	opts.Resample.Progress = func(done, total int) { shares = append(shares, float64(done)/float64(total)) }
	must(indices.Compare(t.Context(), split(referenceSurvey(clustered), "wave"), opts))
	assert.True(t, slices.IsSorted(shares))
	assert.Equal(t, 1.0, shares[len(shares)-1])
}
