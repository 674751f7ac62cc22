package indices

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/polarimeter-go/polarimeter/resample"
)

// A method is a way to give measures their intervals and contrasts.
type method int

const (
	smooth method = iota
	biased
	// A small party, or few who answered every item, would lower the size at which
	// all other biased measures are compared. So these are compared apart.
	biasedBySide
	biasedListwise
)

// A formula gives an index from a view's parameters.
type formula func(parameters []float64) (float64, error)

// A measure is one index of one item, or of all.
type measure struct {
	resample.Measure
	method  method
	item    int // or allItems
	view    viewKind
	formula formula
}

const allItems = -1

func described(measures []measure) []resample.Measure {
	all := make([]resample.Measure, len(measures))
	for i, m := range measures {
		all[i] = m.Measure
	}
	return all
}

// needs are what an index needs of the options.
type needs int

const (
	anItem needs = 1 << iota
	twoItems
	aParty
	twoSides
	theRatings
	someSupporters
	allSupporters
)

var needed = map[needs]string{
	anItem: "Options.Items", twoItems: "two items", aParty: "Options.Party", twoSides: "Options.Left and Options.Right",
	theRatings: "Options.Ratings", someSupporters: "a rated party's Supporters", allSupporters: "every rated party's Supporters",
}

// An index is an entry of the catalog.
type index struct {
	name     string
	standard bool // in the default set
	needs    needs
	// ofItem defines the index of an item and ofAll that of all columns. One of them may be nil.
	ofItem func(*scale) measure
	ofAll  func() measure
}

func (s *study) catalog() []index {
	inf, sensitivity := math.Inf(1), cmp.Or(s.Sensitivity, maxSensitivity)
	d := len(s.usable)
	bySide, listwise := biased, biased
	if len(s.order) > 1 {
		bySide = biasedBySide
		if s.hasGaps() {
			listwise = biasedListwise
		}
	}
	cpc := func(method method) measure {
		return define(method, partyDeviations, 0, 1, func(z []float64) (float64, error) { return min(floats.Dot(z, z), 1), nil }).square(true)
	}
	ofRatings := func(view viewKind, least float64) func() measure {
		return func() measure {
			return define(smooth, view, least, inf, func(value []float64) (float64, error) { return value[0], nil })
		}
	}
	return []index{
		{"variance", true, anItem, func(c *scale) measure { return c.ofMoments(0, c.width()*c.width()/4, variance) }, nil},
		{"kurtosis", true, anItem, func(c *scale) measure { return c.ofMoments(-2, inf, kurtosis) }, nil},
		{"bimodality", true, anItem, func(c *scale) measure {
			if len(c.values) == 2 { // any two answers score 1
				return c.ofShares(0, 1, func([]float64) (float64, error) { return 0, errTwoPoints })
			}
			return c.ofMoments(0, 1, bimodality)
		}, nil},
		{"extremes", true, anItem, func(c *scale) measure { return c.ofShares(0, 1, extremes) }, nil},
		{"agreement", true, anItem, func(*scale) measure { return define(biased, shares, -1, 1, agreement) }, nil},
		{"leik", true, anItem, func(c *scale) measure { return c.ofShares(0, 1, leik).square(false) }, nil},
		{"tastle_wierman", false, anItem, func(c *scale) measure { return c.ofShares(0, 1, tastleWierman) }, nil},
		{"blair_lacy", false, anItem, func(c *scale) measure { return c.ofShares(0, 1, blairLacy) }, nil},
		{"esteban_ray", false, anItem, func(c *scale) measure {
			most := float64(max(len(c.values), 1)-1) / math.Pow(2, 1+sensitivity)
			// It is least at ordinary shares, such as 18, 32, 32 and 18 percent, and has no slope there.
			return define(biased, shares, 0, most, func(p []float64) (float64, error) { return min(estebanRay(p, sensitivity), most), nil }).square(true)
		}, nil},

		{"gap", true, anItem | twoSides, func(c *scale) measure { return ofSides(c.width(), gap) }, nil},
		{"standardized_gap", true, anItem | twoSides, func(*scale) measure { return ofSides(inf, standardizedGap) }, nil},
		{"overlap", true, anItem | twoSides, func(*scale) measure {
			return define(bySide, shareDifferences, 0, 1, func(d []float64) (float64, error) {
				return max(1-floats.Norm(d, 1)/2, 0), nil
			})
		}, nil},
		{"cpc", true, anItem | aParty, func(*scale) measure { return cpc(biased) }, func() measure { return cpc(listwise) }},
		{"cpc_adjusted", false, anItem | aParty, func(*scale) measure { return cpc(biased) }, func() measure { return cpc(listwise) }},

		{"alignment", true, twoItems, nil, func() measure { return define(biased, correlations, 0, 1, meanAbsolute) }},
		{"sorting", true, anItem | twoSides, nil, func() measure { return define(biased, partyCorrelations, 0, 1, meanAbsolute) }},
		{"alpha", true, twoItems, nil, func() measure {
			return define(listwise, covariances, 0, 1, func(packed []float64) (float64, error) {
				c := unpack(packed, d)
				return keyedAlpha(c, keysOf(c))
			})
		}},
		{"first_component", true, twoItems, nil, func() measure {
			return define(biased, correlations, 1/float64(d), 1, func(r []float64) (float64, error) { return firstComponent(unpack(r, d)) })
		}},

		{"affective_gap", true, someSupporters, nil, ofRatings(meanAffectiveGap, -inf)},
		{"wagner_spread", true, theRatings, nil, ofRatings(meanSpread, 0)},
		{"wagner_distance", true, theRatings, nil, ofRatings(meanDistance, 0)},
		{"reiljan", true, allSupporters, nil, ofRatings(reiljanIndex, -inf)},
	}
}

func define(method method, view viewKind, least, most float64, formula formula) measure {
	return measure{Measure: resample.Measure{Min: least, Max: most}, method: method, view: view, formula: formula}
}

func (m measure) square(is bool) measure {
	m.Square = is
	return m
}

func (c *scale) ofShares(least, most float64, formula formula) measure {
	// On two points every index turns at an even split, which is no rare thing.
	// Leik's has a kink there, and the others have no slope.
	if len(c.values) == 2 {
		return define(biased, shares, least, most, formula).square(true)
	}
	return define(smooth, shares, least, most, formula)
}

func (c *scale) ofMoments(least, most float64, index func(moments) (float64, error)) measure {
	if c.continuous {
		return define(smooth, centralMoments, least, most, func(m []float64) (float64, error) {
			return index(moments{m2: m[0], m3: m[1], m4: m[2]})
		})
	}
	return c.ofShares(least, most, func(p []float64) (float64, error) { return index(momentsOf(p, c.values)) })
}

func ofSides(most float64, index func(l, r moments) (float64, error)) measure {
	return define(smooth, sideMoments, -most, most, func(m []float64) (float64, error) {
		return index(moments{weight: m[0], mean: m[1], m2: m[2]}, moments{weight: m[3], mean: m[4], m2: m[5]})
	})
}

// measures returns the measures that the options ask for, index by index.
func (s *study) measures() ([]measure, error) {
	chosen, err := s.chosen()
	if err != nil {
		return nil, err
	}
	var measures []measure
	for _, x := range chosen {
		for j, c := range s.scales {
			if x.ofItem == nil {
				break
			}
			m := x.ofItem(c)
			m.Name, m.Column, m.item = x.name, c.name, j
			if len(s.Measures) > 0 || !c.continuous || m.view != shares {
				measures = append(measures, m)
			}
		}
		if x.ofAll != nil && (x.ofItem == nil || len(s.usable) > 1) {
			m := x.ofAll()
			m.Name, m.item = x.name, allItems
			measures = append(measures, m)
		}
	}
	return measures, nil
}

// chosen returns the indices that the options name, or else the standard ones that they allow.
func (s *study) chosen() ([]index, error) {
	catalog, met := s.catalog(), s.needsMet()
	if len(s.Measures) == 0 {
		return slices.DeleteFunc(catalog, func(x index) bool { return !x.standard || x.needs&^met != 0 }), nil
	}
	var names []string
	for _, x := range catalog {
		names = append(names, x.name)
	}
	var chosen []index
	for i, name := range s.Measures {
		k := slices.Index(names, name)
		if k < 0 {
			return nil, fmt.Errorf("there is no measure %q: the measures are %s", name, strings.Join(names, ", "))
		}
		if lacking := catalog[k].needs &^ met; lacking != 0 {
			return nil, fmt.Errorf("%s needs %s", name, needed[lacking&-lacking])
		}
		if !slices.Contains(s.Measures[:i], name) {
			chosen = append(chosen, catalog[k])
		}
	}
	return chosen, nil
}

func (s *study) needsMet() (met needs) {
	supported := 0
	for _, r := range s.Ratings {
		supported += min(len(r.Supporters), 1)
	}
	for need, holds := range map[needs]bool{
		anItem: len(s.Items) > 0, twoItems: len(s.Items) > 1, aParty: s.Party != "", twoSides: len(s.Left) > 0,
		theRatings: len(s.Ratings) > 0, someSupporters: supported > 0, allSupporters: supported > 0 && supported == len(s.Ratings),
	} {
		if holds {
			met |= need
		}
	}
	return met
}
