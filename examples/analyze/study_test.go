package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/polarimeter-go/polarimeter/internal/fixture"
	"github.com/polarimeter-go/polarimeter/resample"
	"github.com/polarimeter-go/polarimeter/survey"
)

// wave has 400 people in 40 clusters, and three items from 1 to 3, of which the
// third runs the other way. Party 1 stands at 0, and party 2 at the given position.
func wave(header string, seed uint64, position float64) string {
	rng := rand.New(rand.NewPCG(seed, 0))
	var file strings.Builder
	file.WriteString(header + ",party,psu,id,w\n")
	for row := range 400 {
		trait := float64(row%2)*position + rng.NormFloat64()/2
		answer := func(sign float64) float64 { return 2 + max(-1, min(1, math.Round(sign*trait+rng.NormFloat64()))) }
		fmt.Fprintf(&file, "%g,%g,%g,%d,%d,%d,%d\n", answer(1), answer(1), answer(-1), 1+row%2, row/10, row, 1+row%3)
	}
	return file.String()
}

func TestTwoFilesMakeAWholeStudy(t *testing.T) {
	dir, early := t.TempDir(), fileOf(t, "2016.csv", wave("a,b,c", 1, 0))
	printed, err := runInto(t, dir, "-data", early, "-data", fileOf(t, "2020.csv", wave("a,b,other", 2, 2)), "-rename", "other=c",
		"-items", "a,b,c", "-by", "file", "-party", "party=1,2", "-weight", "w", "-cluster", "psu", "-subsamples", "5")
	require.NoError(t, err)
	assert.Less(t, strings.Count(printed, "\n"), 40)

	// The mean of the scale is that of the library, called by hand on the first file.
	table, err := survey.Open(early, nil)
	require.NoError(t, err)
	table, err = table.Sum("sum", []string{"a", "b"}, &survey.SumOptions{Reversed: []string{"c"}})
	require.NoError(t, err)
	table, err = table.WithDesign(survey.Design{Weight: "w", Cluster: "psu"})
	require.NoError(t, err)
	want, err := resample.Run(t.Context(), []survey.Group{{Table: table}}, resample.Mean("sum"), nil)
	require.NoError(t, err)
	mean := rowOf(t, dir, "estimates.csv", "measure", "mean", "group", "2016")
	assert.InDelta(t, want.Estimates[0].Value, mean.Number(t, "estimate"), 1e-12)
	assert.InDelta(t, want.Estimates[0].SE, mean.Number(t, "se"), 1e-8)

	sorting := rowOf(t, dir, "contrasts.csv", "measure", "sorting", "group_a", "2016", "group_b", "2020")
	assert.Positive(t, sorting.Number(t, "lower"))
	assert.InDelta(t, sorting.Number(t, "difference")/4, rowOf(t, dir, "trends.csv", "measure", "sorting").Number(t, "slope"), 1e-12)

	page := textOf(t, dir, "report.html")
	for _, want := range []string{
		"Sorting rose from 2016 to 2020: more polarized.", "Overlap on the sum scale fell from 2016 to 2020: more polarized.",
		"The left side shows no clear move", "The right side moved to the right", "The right side moved outward more",
		"show more polarization", "after reversing c.", "clusters (psu)", "EPJ Data Science", "-party party=1,2", `src="data:image/svg`,
	} {
		assert.Contains(t, page, want)
	}
	for _, name := range []string{"comparison.pdf", "waves.svg", "axis.png", "communities_2_2020.svg", "changes.png", "shifts.svg"} {
		assert.FileExists(t, filepath.Join(dir, name))
	}
}

func TestTwoColumnsAreComparedAlongEach(t *testing.T) {
	dir, printed, err := runWith(t, "-data", fileOf(t, "2016.csv", wave("a,b,c", 1, 0)), "-data", fileOf(t, "2020.csv", wave("a,b,c", 2, 0)),
		"-items", "a,b,c", "-by", "side,file", "-party", "party=1,2", "-panel", "id", "-network", "pearson", "-subsamples", "2")
	require.NoError(t, err)
	var pairs []string
	for _, row := range fixture.CSV(t, filepath.Join(dir, "contrasts.csv")) {
		if row["measure"] == "alignment" {
			pairs = append(pairs, row["group_a"]+" > "+row["group_b"])
		}
	}
	assert.ElementsMatch(t, []string{
		"left, 2016 > left, 2020", "left, 2016 > right, 2016", "left, 2020 > right, 2016",
		"left, 2016 > right, 2020", "right, 2016 > right, 2020", "left, 2020 > right, 2020",
	}, pairs)
	assert.Regexp(t, `alignment +right, 2016 +right, 2020`, printed)
	assert.Contains(t, textOf(t, dir, "report.html"), "Alignment (right) shows no clear change from 2016 to 2020.")
}

func TestSuppliedReplicatesGiveTheStandardError(t *testing.T) {
	// The sums 2, 3, 4 and 3 have the mean 3, and the half samples 2.5 and 3.5.
	file := "a,b,wt,wt1,wt2\n" + strings.Repeat("1,1,1,2,0\n1,2,1,2,0\n2,2,1,0,2\n2,1,1,0,2\n", 30)
	dir, _, err := runWith(t, "-data", fileOf(t, "survey.csv", file), "-items", "a,b", "-scale", "a,b", "-weight", "wt",
		"-replicate-weights", "wt*", "-replicate-kind", "BRR", "-subsamples", "2")
	require.NoError(t, err)
	assert.InDelta(t, 0.5, rowOf(t, dir, "estimates.csv", "measure", "mean").Number(t, "se"), 1e-12)
}

func TestUsersTextStaysText(t *testing.T) {
	const markup = "<script>alert(1)</script>"
	file := "a,<i>b</i>,group\n" + strings.Repeat("1,1,G\n1,2,G\n2,2,G\n2,2,G\n1,1,H\n2,1,H\n2,2,H\n", 40)
	dir, _, err := runWith(t, "-data", fileOf(t, "survey.csv", strings.ReplaceAll(file, "G", markup)),
		"-items", "a,<i>b</i>", "-by", "group", "-subsamples", "2")
	require.NoError(t, err)
	page := textOf(t, dir, "report.html")
	assert.Contains(t, page, "&lt;script&gt;alert(1)")
	assert.NotRegexp(t, `<script|<i>|https?:`, page)
}

func TestVerdictsAllowForTheNumberOfTests(t *testing.T) {
	f := &finding{p: 0.03, clear: "It rose.", unclear: "It shows no clear change."}
	f.decide(0.12)
	assert.Equal(t, "It shows no clear change.", f.Verdict)
	assert.Contains(t, f.Detail, "not among so many")
}

func TestGSSByDegree(t *testing.T) {
	dir := t.TempDir()
	printed, err := runReplicated(t, dir, 0, "-data", fixture.Survey(t, "GSS2018.dta"), "-items", "eqwlth,helppoor,helpnot,helpsick,helpblk",
		"-figures=false", "-by", "degree", "-weight", "wtssall", "-strata", "vstrat", "-cluster", "vpsu", "-subsamples", "2")
	require.NoError(t, err)
	assert.Regexp(t, `density +lt high school +graduate +0.01\d+ +0.0\d+ to 0.0\d+ +<?0.0`, printed)
	contrast := rowOf(t, dir, "contrasts.csv", "measure", "density", "group_a", "lt high school", "group_b", "graduate")
	assert.Positive(t, contrast.Number(t, "lower"))
	assert.Less(t, contrast.Number(t, "upper"), 0.03)
	assert.Less(t, contrast.Number(t, "p"), 0.01)
	assert.NoFileExists(t, filepath.Join(dir, "trends.csv"), "a degree is no time")
}

func TestWhatCannotBeTestedIsNotCalledEqual(t *testing.T) {
	// Each group has an interval, but the second is too small to be matched.
	file := "a,b,g\n" + strings.ReplaceAll(pairs, "\n", ",x\n") + strings.ReplaceAll(pairs[:40*len("1,1\n")], "\n", ",y\n")
	dir, printed, err := runWith(t, "-data", fileOf(t, "survey.csv", file), "-items", "a,b", "-by", "g", "-subsamples", "1")
	require.NoError(t, err)
	require.Empty(t, rowOf(t, dir, "contrasts.csv", "measure", "alignment")["p"])
	assert.Regexp(t, `alignment +x +y +- +- +-`, printed)
	assert.Regexp(t, `Alignment cannot be compared.</b> It is .* There is no test: `, textOf(t, dir, "report.html"))
}

func TestAnEmptyLassoIsNoSplitPublic(t *testing.T) {
	file := "a,b\n" + strings.Repeat("1,1\n1,2\n2,1\n2,2\n", 30)
	dir, _, err := runWith(t, "-data", fileOf(t, "survey.csv", file), "-items", "a,b", "-network", "lasso", "-subsamples", "1")
	require.NoError(t, err)
	assert.Contains(t, textOf(t, dir, "report.html"), "no sign of polarization")
}
