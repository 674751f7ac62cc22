package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/polarimeter-go/polarimeter/examples/internal/report"
	"github.com/polarimeter-go/polarimeter/internal/fixture"
	"github.com/polarimeter-go/polarimeter/survey"
)

func runWith(t *testing.T, args ...string) (dir, printed string, err error) {
	dir = t.TempDir()
	printed, err = runInto(t, dir, append([]string{"-figures=false"}, args...)...)
	return dir, printed, err
}

// runInto saves time by using few replicates.
func runInto(t *testing.T, dir string, args ...string) (printed string, err error) {
	return runReplicated(t, dir, 192, args...)
}

func runReplicated(t *testing.T, dir string, replicates int, args ...string) (printed string, err error) {
	flags := flag.NewFlagSet("analyze", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	c := newConfig(flags, args)
	if err := flags.Parse(args); err != nil {
		return "", err
	}
	c.matchedReplicates = replicates
	var out strings.Builder
	err = c.run(t.Context(), &report.Report{Dir: dir, Out: &out, Err: &out, DPI: 30})
	return out.String(), err
}

func fileOf(t *testing.T, name, content string) (path string) {
	path = filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o666))
	return path
}

func textOf(t *testing.T, dir, name string) string {
	content, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	return string(content)
}

// rowOf returns the one row of a CSV file that has the given columns and values.
func rowOf(t *testing.T, dir, name string, want ...string) fixture.Row {
	rows := slices.DeleteFunc(fixture.CSV(t, filepath.Join(dir, name)), func(row fixture.Row) bool {
		for pair := range slices.Chunk(want, 2) {
			if row[pair[0]] != pair[1] {
				return true
			}
		}
		return false
	})
	require.Len(t, rows, 1, "%s: %q", name, want)
	return rows[0]
}

// untidyFile has 120 rows. Items a and b agree perfectly and hold a 9, c is
// constant in the group "late", and some rows lack a group or a weight.
func untidyFile(t *testing.T) string {
	file := "a,b,c,group,weight,party\n"
	for row := range 120 {
		answer, c := 1+row%2, 1+row/2%2
		if row%11 == 0 {
			answer = 9
		}
		group := []string{"=early/1", "=early/1", "late", ""}[row/30]
		if group == "late" {
			c = 1
		}
		weight := []string{"", "1", "2"}[min(row%20, 2)]
		file += fmt.Sprintf("%d,%[1]d,%d,%s,%s,%s\n", answer, c, group, weight, []string{`"Left, mostly"`, "Right", "Refused"}[row%3])
	}
	return fileOf(t, "survey.csv", file)
}

func TestSimulatedSurvey(t *testing.T) {
	dir, printed, err := runWith(t, "-subsamples", "10")
	require.NoError(t, err)
	assert.Contains(t, printed, "95% interval")
	assert.Len(t, fixture.CSV(t, filepath.Join(dir, "nodes.csv")), 2*6*5)
	for _, name := range []string{"edges.csv", "comparison.csv", "report.html", "impacts.csv", "network_2_2.graphml"} {
		assert.FileExists(t, filepath.Join(dir, name))
	}
	waves := fixture.CSV(t, filepath.Join(dir, "waves.csv"))
	assert.Equal(t, []string{"3000", "1000"}, []string{waves[0]["respondents"], waves[1]["respondents"]})
	assert.Greater(t, waves[1].Number(t, "linearization"), waves[0].Number(t, "linearization"))
}

func TestDataAloneListsVariables(t *testing.T) {
	_, printed, err := runWith(t, "-data", untidyFile(t))
	require.NoError(t, err)
	assert.Contains(t, printed, "variable\na\nb\nc\ngroup\nweight\nparty\n")
}

func TestOneRefusalShowsEveryFlagToAdd(t *testing.T) {
	args := []string{"-data", untidyFile(t), "-items", "A,b", "-covariate", "party", "-subsamples", "5"}
	_, _, err := runWith(t, args...)
	assert.ErrorContains(t, err, "-missing a=9 -missing b=9 -missing party=Refused\n")
	assert.ErrorContains(t, err, "-keep a=9 -keep b=9 -keep party=Refused\n")
	assert.ErrorContains(t, err, `-order 'party="Left, mostly",Right'`)

	// What is left is two camps, which have everything but a linearization.
	dir, _, err := runWith(t, append(args, "-missing", "a=9", "-missing", "b=9", "-missing", "party=Refused", "-order", `party="Left, mostly",Right`)...)
	require.NoError(t, err)
	wave := fixture.CSV(t, filepath.Join(dir, "waves.csv"))[0]
	assert.InDelta(t, 0.5, wave.Number(t, "density"), 1e-12)
	assert.Empty(t, wave["linearization"])
	assert.Contains(t, textOf(t, dir, "report.html"), "The network has split")
}

func TestWhatIsLeftOutIsReported(t *testing.T) {
	dir, printed, err := runWith(t, "-data", untidyFile(t), "-items", "a,b,c", "-keep", "a=9", "-missing", "b=9,8",
		"-by", "group", "-weight", "weight", "-where", "party=Right,Refused", "-rename", "x=a", "-subsamples", "0")
	require.NoError(t, err)
	for _, want := range []string{
		"-where party=Right,Refused: 40 of 120 rows", "no group: 20 of 80 rows", "no weight: 3 of 60 rows",
		`group "late" (20 rows) has no network`, `the code "8", which does not occur in b`, "-rename x=a does nothing",
	} {
		assert.Contains(t, printed, want)
	}
	wave := fixture.CSV(t, filepath.Join(dir, "waves.csv"))[0]
	assert.Equal(t, []string{"'=early/1", "38"}, []string{wave["wave"], wave["respondents"]})
	assert.FileExists(t, filepath.Join(dir, "network_1_early_1.graphml"))
	assert.NoFileExists(t, filepath.Join(dir, "comparison.csv"))
	density := rowOf(t, dir, "estimates.csv", "measure", "density", "group", "'=early/1")
	assert.Equal(t, []string{wave["density"], ""}, []string{density["estimate"], density["se"]})
}

func TestStrayTextAmongNumbersIsNamed(t *testing.T) {
	cells := []string{"Infinity", "about 50"}
	for x := range 20 {
		cells = append(cells, fmt.Sprint(x))
	}
	table, err := survey.New(survey.Texts("thermometer", cells))
	require.NoError(t, err)
	assert.ErrorContains(t, checkOrder(table, "thermometer"), `-missing "thermometer=Infinity,about 50"`)
}

func TestFileNamesAreSafeAndDistinct(t *testing.T) {
	names := []string{"../a b", `A\b`, "?", "Köln" + strings.Repeat("n", 300)}
	for i, want := range []string{"_1_a_b", "_2_A_b", "_3", "_4_Köl" + strings.Repeat("n", 36)} {
		assert.Equal(t, want, fileSuffix(i, names[i]))
	}
}

func TestMistakes(t *testing.T) {
	data := untidyFile(t)
	for want, args := range map[string][]string{
		"with -data":              {"-items", "a,b"},
		"at least two items":      {"-data", data, "-by", "group"},
		`nearest name is "group`:  {"-data", data, "-items", "a,b", "-by", "gruop"},
		"an equals sign":          {"-where", "group"},
		"nothing empty":           {"-items", "a,"},
		"0 or more":               {"-subsamples", "-1"},
		"want two sides":          {"-party", "party=1"},
		"on both sides":           {"-data", data, "-items", "a,b", "-accept-suspects", "-party", "c=1..2,2"},
		"or lasso":                {"-network", "bna"},
		"go together":             {"-data", data, "-items", "a,b", "-replicate-weights", "weight"},
		"-scale names a twice":    {"-data", data, "-items", "a,b", "-scale", "a,-a"},
		"one column twice":        {"-data", data, "-items", "a,b", "-missing", "9", "-by", "group,Group"},
		"leaves no row":           {"-data", data, "-items", "a,b", "-missing", "9", "-where", "c=1", "-where", "c=2"},
		"a span such as":          {"-data", data, "-items", "a,b", "-missing", "9", "-where", "c=1-2"},
		"needs a workbook":        {"-data", data, "-sheet", "Data"},
		"several -data files":     {"-data", data, "-reworded", "a"},
		"need -replicate-weights": {"-data", data, "-replicate-rho", "0.5"},
		"has no network":          {"-data", data, "-items", "a,c", "-missing", "9", "-by", "c"},
	} {
		_, _, err := runWith(t, args...)
		assert.ErrorContains(t, err, want)
	}
}

func TestPewFormsTwoCamps(t *testing.T) {
	dir, _, err := runWith(t, "-data", fixture.Survey(t, "pew_typology_2017.sav"), "-weight", "weight", "-subsamples", "10",
		"-items", "q25a,q25b,q25c,q25d,q25f,q25g,q25i,q25n,q50r,q50u", "-missing", "5,9")
	require.NoError(t, err)
	wave := fixture.CSV(t, filepath.Join(dir, "waves.csv"))[0]
	assert.Equal(t, []string{"5009", "2", ""}, []string{wave["respondents"], wave["components"], wave["linearization"]})
	assert.Contains(t, textOf(t, dir, "report.html"), "after reversing q25a, q25c, q25i, q50r.") // Pew's own key
}

func TestATinyGroupDoesNotShrinkTheComparison(t *testing.T) {
	rows := "group,a,b\n"
	for group, copies := range map[string]int{"large": 100, "middling": 50, "tiny": 2} {
		rows += strings.Repeat(strings.ReplaceAll("G,1,1\nG,1,2\nG,2,2\nG,2,2\n", "G", group), copies)
	}
	dir, printed, err := runWith(t, "-data", fileOf(t, "survey.csv", rows), "-items", "a,b", "-by", "group", "-subsamples", "5")
	require.NoError(t, err)
	assert.Contains(t, printed, "Too small for the comparison, with 8 respondents for each pair of items: tiny")
	assert.Len(t, fixture.CSV(t, filepath.Join(dir, "waves.csv")), 3)
	assert.Equal(t, "160", fixture.CSV(t, filepath.Join(dir, "comparison.csv"))[0]["replicate_size"])
	assert.Contains(t, rowOf(t, dir, "estimates.csv", "measure", "density", "group", "tiny", "estimate", "")["note"], "too small")
}

func TestResultsReplaceTheLastRunsButNoInput(t *testing.T) {
	dir, args := t.TempDir(), []string{"-items", "a,b", "-accept-suspects", "-subsamples", "0", "-figures=false"}
	_, err := runInto(t, dir, append(args, "-data", untidyFile(t), "-by", "group")...)
	require.NoError(t, err)
	first := textOf(t, dir, "waves.csv")

	input := filepath.Join(dir, "nodes.csv")
	require.NoError(t, os.Rename(untidyFile(t), input))
	before := textOf(t, dir, "nodes.csv")
	_, err = runInto(t, dir, append(args, "-data", input)...)
	assert.ErrorContains(t, err, "would overwrite the input")
	assert.Equal(t, []string{before, first}, []string{textOf(t, dir, "nodes.csv"), textOf(t, dir, "waves.csv")})
	assert.FileExists(t, filepath.Join(dir, "network_2_late.graphml"))

	_, err = runInto(t, dir, append(args, "-data", untidyFile(t))...)
	require.NoError(t, err)
	assert.NoFileExists(t, filepath.Join(dir, "network_2_late.graphml"))
	assert.Equal(t, before, textOf(t, dir, "nodes.csv.bak"))
}

func TestACodeIsMissingOnlyWhereItIsNoAnswer(t *testing.T) {
	file := "short,long\n"
	for row := range 110 {
		file += fmt.Sprintf("%d,%d\n", []int{1, 2, 3, 4, 9}[row%5], row%11)
	}
	for _, settle := range [][]string{{"-missing", "9"}, {"-accept-suspects"}} {
		dir, _, err := runWith(t, append(settle, "-data", fileOf(t, "survey.csv", file), "-items", "short,long", "-subsamples", "0")...)
		require.NoError(t, err)
		assert.Equal(t, "10", rowOf(t, dir, "nodes.csv", "answer", "9", "item", "long")["count"])
		assert.NotContains(t, textOf(t, dir, "nodes.csv"), "short,9")
	}
}

func TestTinyGroupsAreRefusedWithBandsThatWork(t *testing.T) {
	file := "age,a,b\n"
	for row := range 400 {
		file += fmt.Sprintf("%d,%d,%d\n", 20+row/10, row%2, row%3)
	}
	args := []string{"-data", fileOf(t, "survey.csv", file), "-items", "a,b", "-by", "age", "-subsamples", "0"}
	_, _, err := runWith(t, args...)
	require.ErrorContains(t, err, "-cut age=30,40,50")
	dir, _, err := runWith(t, append(args, "-cut", "age=30,40,50")...)
	require.NoError(t, err)
	assert.Equal(t, "100", rowOf(t, dir, "waves.csv", "wave", "30 to 39")["respondents"])
}

func TestRowsThatWhereLeavesOutNeedNoCluster(t *testing.T) {
	file := "year,psu,a,b\n" + strings.Repeat("1972,,1,1\n2020,1,1,2\n2020,2,2,2\n2020,3,1,1\n", 5)
	args := []string{"-data", fileOf(t, "survey.csv", file), "-items", "a,b", "-cluster", "psu", "-subsamples", "0"}
	_, _, err := runWith(t, args...)
	assert.ErrorIs(t, err, survey.ErrDesign)
	_, printed, err := runWith(t, append(args, "-where", "year=2020")...)
	require.NoError(t, err)
	assert.Contains(t, printed, "without a place in the design: 5 of 20 rows")
}
