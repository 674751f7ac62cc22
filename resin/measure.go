package resin

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/polarimeter-go/polarimeter/resample"
)

// A Measure is a number to take from every replicate of a network.
type Measure struct {
	Name string
	// Of is called from several goroutines at once. If it returns NaN or an
	// error that wraps ErrUndefined, the replicate is counted as undefined and
	// the rest go on. Any other error, or a panic, ends the run with an error.
	Of func(*Network) (float64, error)
	// Ratio marks a positive measure whose noise grows with its size, as
	// linearization's does. It is averaged and tested by its logarithm.
	Ratio bool
	// Min and Max bound its values, and so its intervals. Both zero means no bounds.
	Min, Max float64

	usesLayout, isCorrelation bool
}

func (m Measure) described() resample.Measure {
	return resample.Measure{Name: m.Name, Min: m.Min, Max: m.Max, Ratio: m.Ratio, Correlation: m.isCorrelation, Rough: m.Ratio || m.usesLayout}
}

// DensityMeasure is [Network.Density] as a Measure.
func DensityMeasure() Measure {
	return Measure{Name: "density", Max: 1, Of: func(n *Network) (float64, error) { return n.Density(), nil }}
}

// LinearizationMeasure is [Linearization] of the default layout as a Measure.
func LinearizationMeasure() Measure {
	return Measure{Name: "linearization", Ratio: true, usesLayout: true, Of: ofLayout(Linearization)}
}

// ElongationMeasure is [Elongation] of the default layout as a Measure.
func ElongationMeasure() Measure {
	return Measure{Name: "elongation", Ratio: true, Min: 1, Max: math.Inf(1), usesLayout: true, Of: ofLayout(Elongation)}
}

// AxisCorrelationMeasure is [AxisCorrelation] of the default layout as a Measure,
// from 0 to 1. It is averaged and tested by Fisher's z, and needs Options.Covariate.
func AxisCorrelationMeasure() Measure {
	return Measure{Name: "axis_correlation", Max: 1, usesLayout: true, isCorrelation: true, Of: ofLayout(func(l *Layout) (float64, error) {
		r, err := AxisCorrelation(l)
		return math.Abs(r), err
	})}
}

func ofLayout(measure func(*Layout) (float64, error)) func(*Network) (float64, error) {
	return func(n *Network) (float64, error) {
		if n.Len() == 0 {
			return math.NaN(), errNoNetwork
		}
		return measure(n.defaultLayout())
	}
}

// ModularityMeasure is the modularity of [Network.Communities] as a Measure.
func ModularityMeasure() Measure {
	return Measure{Name: "modularity", Min: -0.5, Max: 1, Of: func(n *Network) (float64, error) {
		p, err := n.Communities(nil)
		if err != nil {
			return math.NaN(), err
		}
		return p.Modularity, nil
	}}
}

// SideDensityMeasures are the densities of the two [Network.Sides]: density_left
// below the covariate's midpoint, and density_right above it. They need Options.Covariate.
func SideDensityMeasures(midpoint float64) []Measure {
	var measures []Measure
	for side, name := range []string{"density_left", "density_right"} {
		measures = append(measures, Measure{Name: name, Max: 1, Of: func(n *Network) (float64, error) {
			p, err := n.Sides(midpoint)
			if err != nil {
				return math.NaN(), err
			}
			return p.Communities[side].Density, nil
		}})
	}
	return measures
}

// checkedMeasures returns the defaults in place of none.
func checkedMeasures(measures []Measure) ([]Measure, error) {
	if len(measures) == 0 {
		return []Measure{DensityMeasure(), LinearizationMeasure()}, nil
	}
	for k, m := range measures {
		if m.Of == nil {
			return nil, fmt.Errorf("resin: measure %d (%q) has no function", k+1, m.Name)
		}
	}
	return measures, nil
}

// take returns the measure of n. Where there is none it returns NaN, and the reason as undefined.
func (m Measure) take(ctx context.Context, n *Network) (value float64, undefined, err error) {
	if m.usesLayout {
		// The network keeps it, and here it can be cancelled.
		if _, err := n.sharedLayout(ctx); err != nil {
			return math.NaN(), nil, err
		}
	}
	// On a worker's goroutine the caller could not recover.
	defer func() {
		if cause := recover(); cause != nil {
			value, undefined, err = math.NaN(), nil, fmt.Errorf("resin: measure %q panicked: %v", m.Name, cause)
		}
	}()
	switch value, err = m.Of(n); {
	case errors.Is(err, ErrUndefined):
		return math.NaN(), err, nil
	case err != nil:
		return math.NaN(), nil, fmt.Errorf("resin: measure %q: %w", m.Name, err)
	case math.IsNaN(value):
		return value, fmt.Errorf("resin: %s is %w: the measure gave NaN", m.Name, ErrUndefined), nil
	}
	return value, nil, nil
}
