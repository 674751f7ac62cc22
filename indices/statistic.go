package indices

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/polarimeter-go/polarimeter/resample"
)

// A statistic takes some measures of one group in two steps: from weighted sums
// to the parameters of views, and from those to the indices.
type statistic struct {
	*layout
	measures []measure
	views    []*view
	viewOf   []*view   // by measure
	size     int       // the number of parameters
	total    []float64 // the sums of the full sample
}

func newStatistic(g *group, measures []measure) *statistic {
	s := &statistic{layout: newLayout(g), measures: measures}
	type key struct {
		kind viewKind
		item int
	}
	made := map[key]*view{}
	for _, m := range measures {
		k := key{m.view, m.item}
		if made[k] == nil {
			v := s.view(m.view, m.item)
			entering := g.tally(v.rows)
			v.at, v.respondents = s.size, entering.rows
			if v.blocks == nil {
				v.blocks = []resample.Block{{Len: v.len, Weight: entering.weight}}
			}
			made[k], s.views, s.size = v, append(s.views, v), s.size+v.len
		}
		s.viewOf = append(s.viewOf, made[k])
	}
	return s
}

// fill sets the parameters from the sums. Those of an undefined view are NaN.
func (s *statistic) fill(sums, parameters []float64) error {
	if s.total == nil { // the first call is for the full sample
		s.total = append([]float64{}, sums...)
	}
	for _, v := range s.views {
		if own := v.of(parameters); v.fill(own, sums) != nil {
			for i := range own {
				own[i] = math.NaN()
			}
		}
	}
	return nil
}

func (s *statistic) measure(parameters []float64, _ float64, values []float64) error {
	for m, measure := range s.measures {
		values[m] = math.NaN()
		if own := s.viewOf[m].of(parameters); !math.IsNaN(own[0]) {
			values[m] = orNaN(measure.formula(own))
		}
	}
	return nil
}

// full returns the parameters of a measure in the full sample.
func (s *statistic) full(m int) ([]float64, error) {
	parameters := make([]float64, s.viewOf[m].len)
	return parameters, s.viewOf[m].fill(parameters, s.total)
}

func (s *statistic) reason(m int) error {
	parameters, err := s.full(m)
	if err == nil {
		_, err = s.measures[m].formula(parameters)
	}
	return err
}

func (s *statistic) sums() *resample.Sums {
	values := func(sums, values []float64) error {
		parameters := make([]float64, s.size)
		s.fill(sums, parameters)
		return s.measure(parameters, 0, values)
	}
	return &resample.Sums{Len: s.len, Add: s.add, Values: values, Reason: s.reason}
}

func (s *statistic) parameters() *resample.Parameters {
	p := &resample.Parameters{Sums: resample.Sums{Len: s.len, Add: s.add, Values: s.fill, Reason: s.reason}, Measure: s.measure}
	for _, v := range s.views {
		p.Blocks = append(p.Blocks, v.blocks...)
	}
	return p
}

// adjust turns the estimate of a plain CPC into that of the adjusted one.
func (s *statistic) adjust(e *resample.Estimate, m int) {
	var weights []float64
	parties := map[uint8]bool{}
	for row, w := range s.weights {
		if w > 0 && s.viewOf[m].rows.has(row) {
			weights, parties[s.parties.of[row]] = append(weights, w), true
		}
	}
	items := 1
	if s.measures[m].item == allItems {
		items = len(s.usable)
	}
	kish := math.Pow(floats.Sum(weights)/floats.Norm(weights, 2), 2)
	value, err := adjustCPC(e.Value, kish, items, len(parties))
	if err != nil {
		e.Value, e.SE, e.Lower, e.Upper, e.Err = math.NaN(), math.NaN(), math.NaN(), math.NaN(), err
		return
	}
	// The interval is that of the population's CPC. For several items the adjustment
	// takes off more than the bias, so the value can lie below it.
	if e.Value = value; items == 1 {
		e.Lower = min(e.Lower, value)
	}
}

// reversed names the items that a measure of alpha reverses.
func (s *statistic) reversed(m int) []string {
	packed, err := s.full(m)
	if err != nil {
		return nil
	}
	var names []string
	for _, i := range reversedIn(keysOf(unpack(packed, len(s.usable)))) {
		names = append(names, s.scales[s.usable[i]].name)
	}
	return names
}
