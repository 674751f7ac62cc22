package resin_test

import (
	"cmp"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/polarimeter-go/polarimeter/internal/fixture"
	"github.com/polarimeter-go/polarimeter/simulate"
	"github.com/polarimeter-go/polarimeter/survey"
)

// A public is a population to draw samples from with replacement, so that its true values are known.
type public struct {
	answers   [][]float64 // by person, from the left of the first axis to its right
	moderates []bool
	party     []float64 // negative on the left; it may be nil
}

// newPublic takes the people who answered every item. Items with a negative sign run the other way.
func newPublic(table *survey.Table, items []string, signs ...float64) *public {
	p, columns := new(public), make([][]float64, len(items))
	for k, name := range items {
		columns[k] = values(table, name)
	}
	for row := range table.Len() {
		person := make([]float64, len(items))
		for k := range items {
			person[k] = columns[k][row]
		}
		if !floats.HasNaN(person) {
			p.answers = append(p.answers, person)
		}
	}
	slices.SortStableFunc(p.answers, func(a, b []float64) int { return cmp.Compare(floats.Dot(a, signs), floats.Dot(b, signs)) })
	for i := range p.answers {
		p.moderates = append(p.moderates, i > len(p.answers)/4 && i < 3*len(p.answers)/4)
	}
	return p
}

// partisanPublic is newPublic with each person's party, less its midpoint.
func partisanPublic(table *survey.Table, party string, midpoint float64, items []string, signs ...float64) *public {
	p := newPublic(table, append(slices.Clone(items), party), append(signs, 0)...)
	for i, person := range p.answers {
		p.answers[i], p.party = person[:len(items)], append(p.party, person[len(items)]-midpoint)
	}
	return p
}

func (p *public) covariate() string {
	if p.party == nil {
		return ""
	}
	return "party"
}

var simulatedPublic = sync.OnceValue(func() *public {
	table := simulated(simulate.ResponseOptions{Respondents: 20_000, Items: simulate.Items(5, 1, 2, 4, 6, 8), Randomness: 0.3})
	return newPublic(table, table.Names(), 1, 1, 1, 1, 1)
})

var anesSigns = []float64{-1, 1, 1, -1, 1}

func anesWave(t testing.TB, year string) *survey.Table {
	waves := anesWaves(t)
	k := slices.IndexFunc(waves, func(wave survey.Group) bool { return wave.Name == year })
	require.NotEqual(t, -1, k, "there is no wave %s", year)
	return waves[k].Table
}

func anesPublic(t testing.TB, year string) *public {
	return newPublic(anesWave(t, year), anesItems, anesSigns...)
}

// namedPublic returns one of several publics that differ in their numbers of items and answers.
func namedPublic(t testing.TB, name string) *public {
	open := func(file string) *survey.Table { return must(survey.Open(fixture.Survey(t, file), nil)) }
	switch name {
	case "gss":
		table := must(open("GSS2018.dta").DeclareMissing("partyid", "7"))
		return partisanPublic(table, "partyid", 3, []string{"eqwlth", "helppoor", "helpnot", "helpsick", "helpblk"}, 1, 1, 1, 1, 1)
	case "pew":
		table, items := open("pew_typology_2017.sav"), []string{"q25a", "q25c", "q25i", "q50r", "q25b", "q25d", "q25f", "q25g", "q25n", "q50u"}
		for _, item := range append(items, "ideo") {
			table = must(table.DeclareMissing(item, "9"))
		}
		for _, item := range items {
			table = must(table.DeclareValid(item, "1", "2"))
		}
		return partisanPublic(table, "ideo", 3, items, -1, -1, -1, -1, 1, 1, 1, 1, 1, 1)
	case "luders":
		table, items := open("luders_2024.csv"), []string{"Q9_1", "Q9_2", "Q9_3", "Q9_4", "Q9_5", "Q9_6", "Q9_7", "Q9_8"}
		for _, item := range items {
			table = must(table.Order(item, "Strongly Disagree", "Somewhat Disagree", "Neutral", "Somewhat Agree", "Strongly Agree"))
		}
		return partisanPublic(table, "Q15_1", 35, items, 1, -1, 1, -1, -1, -1, -1, 1)
	case "wide":
		table := simulated(simulate.ResponseOptions{Respondents: 20_000, Items: simulate.Items(16, 0.7, 2, 4, 6, 8), Randomness: 0.4})
		return partisanPublic(table, table.Names()[15], 3, table.Names()[:15], slices.Repeat([]float64{1}, 15)...)
	}
	return partisanPublic(anesWave(t, name), "party_id", 4, anesItems, anesSigns...)
}
