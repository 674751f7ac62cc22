package resin_test

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/polarimeter-go/polarimeter/survey"
)

// A fielding is a way to survey a public. None changes what the weighted sample stands for.
type fielding struct {
	n int
	// clusters are drawn at random places on the first axis. Half the members of each live near that place.
	clusters int
	paired   bool    // two clusters to a stratum, and strata along the axis
	supplied bool    // Fay's replicate weights in place of the paired clusters
	reach    float64 // the share of moderates who respond; zero means all
	spread   float64 // of the logarithm of weights that mean nothing
	reversed int     // items that are coded backward
	// asked says whether someone with the given lot, uniform on 0 to 1, is asked the item.
	asked func(lot float64, item int) bool
}

// rows holds a sample before it becomes a table.
type rows struct {
	answers                      [][]float64
	weight, stratum, cluster, id []float64
	party                        []float64 // nil if the public has none
}

func (f fielding) sample(p *public, rng *rand.Rand) (r rows) {
	places := make([]float64, max(1, f.clusters))
	for c := range places {
		if places[c] = rng.Float64(); f.paired {
			places[c] = (float64(c/2) + places[c]) / float64(f.clusters/2)
		}
	}
	// In strata along the axis, clusters differ in how much they keep to their place.
	keeps := make([]float64, len(places))
	for c := range keeps {
		if keeps[c] = 0.5; f.paired {
			keeps[c] = rng.Float64()
		}
	}
	tops := make([]float64, f.reversed)
	for k := range tops {
		for _, answers := range p.answers {
			tops[k] = max(tops[k], answers[k])
		}
	}
	for len(r.answers) < f.n {
		c, at := len(r.answers)%len(places), rng.Float64()
		if f.clusters > 0 && rng.Float64() < keeps[c] {
			at = math.Mod(places[c]+0.1*rng.Float64(), 1)
		}
		person, weight := int(at*float64(len(p.answers))), math.Exp(f.spread*rng.NormFloat64())
		if f.reach > 0 && p.moderates[person] {
			if weight /= f.reach; rng.Float64() > f.reach {
				continue
			}
		}
		answers, lot := slices.Clone(p.answers[person]), rng.Float64()
		for k := range answers {
			if k < f.reversed {
				answers[k] = 1 + tops[k] - answers[k]
			}
			if f.asked != nil && !f.asked(lot, k) {
				answers[k] = math.NaN()
			}
		}
		r.answers, r.weight, r.id = append(r.answers, answers), append(r.weight, weight), append(r.id, float64(len(r.id)))
		r.stratum, r.cluster = append(r.stratum, float64(c/2)), append(r.cluster, float64(c))
		if p.party != nil {
			r.party = append(r.party, p.party[person])
		}
	}
	return r
}

func (r rows) table(design survey.Design, more ...*survey.Column) *survey.Table {
	for k := range r.answers[0] {
		column := make([]float64, len(r.answers))
		for row, answers := range r.answers {
			column[row] = answers[k]
		}
		more = append(more, survey.Numbers(fmt.Sprint("q", k), column))
	}
	for name, column := range map[string][]float64{"weight": r.weight, "stratum": r.stratum, "cluster": r.cluster, "id": r.id} {
		if slices.Contains(design.Columns(), name) {
			more = append(more, survey.Numbers(name, column))
		}
	}
	if r.party != nil {
		more = append(more, survey.Numbers("party", r.party))
	}
	return must(must(survey.New(more...)).WithDesign(design))
}

func (f fielding) draw(p *public, rng *rand.Rand) *survey.Table {
	r, design := f.sample(p, rng), survey.Design{Weight: "weight"}
	var replicates []*survey.Column
	switch {
	case f.supplied:
		// Sylvester's Hadamard matrix picks one cluster of each stratum.
		design.Replicates = &survey.ReplicateWeights{Kind: survey.Fay, Rho: 0.5}
		for k := range 32 {
			weights := slices.Clone(r.weight)
			for row, c := range r.cluster {
				weights[row] *= 0.5 + float64((bits.OnesCount(uint(k&(int(c)/2+1)))+int(c))%2)
			}
			design.Replicates.Columns = append(design.Replicates.Columns, fmt.Sprint("rep", k))
			replicates = append(replicates, survey.Numbers(fmt.Sprint("rep", k), weights))
		}
	case f.paired:
		design.Strata, design.Cluster = "stratum", "cluster"
	case f.clusters > 0:
		design.Cluster = "cluster"
	}
	return r.table(design, replicates...)
}

// sampled is two groups from one public.
type sampled struct {
	a, b fielding
	// kept makes them the waves of a panel, in which this share of people repeat their answers.
	kept float64
	// halves makes them the two halves of a, which share its clusters.
	halves bool
}

func (s sampled) draw(p *public, rng *rand.Rand) []survey.Group {
	if s.halves {
		table := s.a.draw(p, rng)
		return []survey.Group{{Name: "a", Table: rowsOf(table, 0, s.a.n/2)}, {Name: "b", Table: rowsOf(table, s.a.n/2, s.a.n)}}
	}
	if s.kept == 0 {
		return []survey.Group{{Name: "a", Table: s.a.draw(p, rng)}, {Name: "b", Table: s.b.draw(p, rng)}}
	}
	first, second := s.a.sample(p, rng), s.b.sample(p, rng)
	wave := slices.Concat(slices.Repeat([]int{1}, s.a.n), slices.Repeat([]int{2}, s.b.n))
	for i := range second.answers {
		if rng.Float64() < s.kept {
			if second.answers[i] = first.answers[i]; p.party != nil {
				second.party[i] = first.party[i]
			}
		}
	}
	both := rows{answers: append(first.answers, second.answers...), id: append(first.id, second.id...), party: append(first.party, second.party...)}
	waves, _, err := both.table(survey.Design{Panel: "id"}, survey.Numbers("wave", wave)).Split("wave")
	if err != nil {
		panic(err)
	}
	return waves
}
