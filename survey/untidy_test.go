package survey_test

import (
	"errors"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/polarimeter-go/polarimeter/resin"
	"github.com/polarimeter-go/polarimeter/survey"
)

// The right results are those of the tables from which the files were made.

func openUntidy(t *testing.T, name string, opts *survey.Options) *survey.Table {
	t.Helper()
	table, err := survey.Open("testdata/untidy/"+name, opts)
	require.NoError(t, err)
	return table
}

func columnIn(t *testing.T, table *survey.Table, name string) *survey.Column {
	t.Helper()
	column, err := table.Column(name)
	require.NoError(t, err)
	return column
}

func assertPlansDensity(t *testing.T, want float64, table *survey.Table) {
	t.Helper()
	net, err := resin.Build(table, &resin.Options{Items: []string{"tax", "rent", "rail", "park"}})
	require.NoError(t, err)
	assert.Equal(t, 16, net.Len())
	assert.InDelta(t, want, net.Density(), 0.00005)
}

func TestUntidyFilesHaveTheirRows(t *testing.T) {
	for name, want := range map[string]struct {
		rows    int
		warning string
	}{
		"trailing_newline.dta":          {20, ""},
		"format_110.dta":                {2, ""},
		"absent_label_set.dta":          {48, "value labels that it does not hold"},
		"utf8_in_format_114.dta":        {48, "read as UTF-8"},
		"spss_trailing_1a_bytecode.sav": {2, "padding"},
		"spss_trailing_zeros_plain.sav": {2, "padding"},
		"spss_label_bad_index.sav":      {2, "passed over"},
		"spss_ext21_short.sav":          {1, "passed over"},
		"surveymonkey_old.csv":          {40, "line 2: read as part of the header"},
		"surveymonkey_grid.csv":         {48, "line 2: read as part of the header"},
		"partial_label_row.csv":         {300, "line 2: read as part of the header"},
		"average_is_an_answer.csv":      {302, ""},
		"multiple_choice.csv":           {48, `column "multi": cells such as 1,2 were kept as lists`},
		"namibia.csv":                   {300, `column "country": the quoted "NA" was kept`},
		"dotted_codes.csv":              {300, `column "region": quoted codes such as 1.10`},
	} {
		table := openUntidy(t, name, nil)
		assert.Equal(t, want.rows, table.Len(), name)
		assert.Equal(t, want.warning == "", len(table.Warnings()) == 0, name)
		assert.Contains(t, fmt.Sprint(table.Warnings()), want.warning, name)
	}
}

func TestUntidyFilesThatAsk(t *testing.T) {
	for name, want := range map[string]struct {
		lines  []int
		answer survey.Options
		rows   int
	}{
		"rare_first_respondent.csv": {[]int{2}, survey.Options{HeaderRows: 1}, 301},
		"totals_unlabeled.csv":      {[]int{302}, survey.Options{SkipLines: []int{302}}, 300},
		"summary_rows.csv":          {[]int{302, 303, 304}, survey.Options{SkipLines: []int{302, 303, 304}}, 300},
	} {
		_, err := survey.Open("testdata/untidy/"+name, nil)
		var question *survey.ReadNote
		require.ErrorAs(t, err, &question, name)
		assert.Equal(t, want.lines, question.Lines, name)
		assert.Equal(t, want.rows, openUntidy(t, name, &want.answer).Len(), name)
	}
}

func TestUntidyStataLabels(t *testing.T) {
	table := openUntidy(t, "utf8_in_format_114.dta", nil)
	var suspect *survey.SuspectError
	require.ErrorAs(t, table.Check(table.Names()...), &suspect)
	assert.Equal(t, []survey.Answer{{Code: "9", Label: "Don’t know"}}, suspect.Codes)

	table = openUntidy(t, "absent_label_set.dta", &survey.Options{Columns: []string{"tax", "rent", "rail", "park"}})
	assert.Empty(t, table.Warnings())
	assertPlansDensity(t, 0.0960, table)

	assert.Equal(t, []survey.Answer{{Code: "1", Label: "x"}, {Code: "2", Label: "y"}},
		columnIn(t, openUntidy(t, "format_110.dta", nil), "a").Variable().ValueLabels)
}

func TestUntidySPSSCodes(t *testing.T) {
	assert.Equal(t, "[1 (Yes): 1 3: 1]", fmt.Sprint(columnIn(t, openUntidy(t, "spss_label_bad_index.sav", nil), "A").Frequencies()))
	assert.Equal(t, "[abc (Yes): 1]", fmt.Sprint(columnIn(t, openUntidy(t, "spss_ext21_short.sav", nil), "S").Frequencies()))
	assert.Equal(t, "[1: 1 9: 1 missing]", fmt.Sprint(columnIn(t, openUntidy(t, "spss_missing_wider_than_string.sav", nil), "S").Frequencies()))

	_, err := survey.Open("testdata/untidy/spss_cp857.sav", nil)
	require.ErrorContains(t, err, `set Options.Encoding to "ibm850"`)
	assert.ErrorAs(t, err, new(*survey.ReadNote))
	assert.Equal(t, 1, openUntidy(t, "spss_cp857.sav", &survey.Options{Encoding: "ibm850"}).Len())
}

func TestOtherFormatsAreNamed(t *testing.T) {
	for path, want := range map[string]string{
		"testdata/untidy/portable.por": "SPSS portable file (.por): open it in SPSS or PSPP and save it as .sav",
		"testdata/untidy/r_data.rds":   "R data (.rds, .RData)",
		"xlsx/testdata/workbook.xlsx":  "package survey/xlsx",
	} {
		_, err := survey.Open(path, nil)
		assert.ErrorIs(t, err, survey.ErrFormat)
		assert.ErrorContains(t, err, want)
	}
}

func TestSurveyMonkeyGridsAreNamedByItem(t *testing.T) {
	for _, opts := range []*survey.Options{nil, {HeaderRows: 2}} {
		old := openUntidy(t, "surveymonkey_old.csv", opts)
		assert.Equal(t, 40, old.Len())
		assert.Subset(t, old.Names(), []string{"RespondentID", "Do you own a bicycle?", "Region"})
		assert.Equal(t, "How do you view each plan?", columnIn(t, old, "park").Variable().Label)
		assertPlansDensity(t, 0.0897, old)
		assertPlansDensity(t, 0.0970, openUntidy(t, "surveymonkey_grid.csv", opts))
	}
}

func TestCodesThatAreTextStayText(t *testing.T) {
	_, err := openUntidy(t, "multiple_choice.csv", nil).Values("multi")
	assert.ErrorIs(t, err, survey.ErrUnordered)

	countries, _, err := openUntidy(t, "namibia.csv", nil).Split("country")
	require.NoError(t, err)
	var sizes []int
	for _, country := range countries {
		sizes = append(sizes, country.Table.Len())
	}
	assert.ElementsMatch(t, []int{104, 99, 97}, sizes)

	regions, _, err := openUntidy(t, "dotted_codes.csv", nil).Split("region")
	require.NoError(t, err)
	assert.Len(t, regions, 4)
}

func ExampleReadNote() {
	const file = `Town poll, 2024
id,tax,rent
0001,1,2
0002,2,2
0003,4,3
0004,3,1
Total,10,8
`
	_, err := survey.ReadCSV(strings.NewReader(file), nil)
	var question *survey.ReadNote
	if !errors.As(err, &question) {
		log.Fatal(err)
	}
	fmt.Println(question.Lines, question.Options)

	table, err := survey.ReadCSV(strings.NewReader(file), &survey.Options{SkipLines: question.Lines})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table)
	for _, warning := range table.Warnings() {
		fmt.Println(warning)
	}
	// Output:
	// [7] [SkipLines KeepLines]
	// survey of 4 respondents and 3 columns
	// line 1: skipped as a title above the header; if the names are there, set Options.HeaderLine
	// line 7: skipped, as Options.SkipLines asks
	// column "id": codes such as 0001 were kept as text; to read numbers, set Options.Numbers
}

func ExampleReadCSV_strict() {
	const file = "country;trust\nNA;4\nZA;2\n;\n"
	table, err := survey.ReadCSV(strings.NewReader(file), &survey.Options{Strict: true, Delimiter: ';'})
	if err != nil {
		log.Fatal(err)
	}
	country, err := table.Column("country")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(country.Frequencies())
	// Output: [NA: 1 ZA: 1 blank: 1 missing]
}
