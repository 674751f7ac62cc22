package resample

import "math"

// A bend describes a measure around its value, from replicates with the sample's own noise.
// Mirrored replicates differ by the measure's slope, and share its bend.
type bend struct {
	bias        float64 // how far the noise moves the mean
	slope, bend float64 // the two parts of the replicates' variance
	growth      float64 // how fast the first part grows in the direction of the bias
}

func (c centered) bendAround(value float64) bend {
	b := bend{bias: c.mean - value}
	for i, d := range c.deviations {
		mirrored := c.deviations[i^(patterns-1)]
		odd, even := (d-mirrored)/2, (d+mirrored)/2
		b.slope, b.bend, b.growth = b.slope+odd*odd, b.bend+even*even, b.growth+2*odd*odd*even
	}
	if b.slope > 0 {
		b.growth *= math.Copysign(c.defined, b.bias) / b.slope
	}
	share := c.defined / float64(len(c.deviations))
	b.slope, b.bend = share*b.slope, share*b.bend
	return b
}

// interval returns that of the population's value. It always holds the sample's.
func (b bend) interval(m Measure, value, critical float64) (lower, upper float64) {
	below, above := math.Inf(1), math.Inf(1)
	if m.Min < m.Max {
		below, above = value-m.Min, m.Max-value
	}
	if b.bias < 0 {
		below, above = above, below
	}
	if m.Square {
		below, above = b.squareMargins(below, above, critical)
	} else {
		below, above = b.kinkMargins(critical)
	}
	if b.bias < 0 {
		below, above = above, below
	}
	return m.bounded(value-max(0, below), value+max(0, above))
}

// kinkMargins returns how far the interval reaches against the bias, and with it.
//
// The sample cannot tell whether a parameter lies at a kink or beside it, so each end takes
// its own worst case. At a kink, such as that of |r| at 0, the true bias is 1/(√2−1) times
// that of the replicates. It is least if all parameters lie equally far from their kinks, and the
// bend's share of the variance tells how far that is.
//
// The rest is a response surface that was fitted by simulation, to keep the coverage
// near its level from one kink to hundreds. It vanishes with the bend. docs/indices.md has the checks.
func (b bend) kinkMargins(critical float64) (against, with float64) {
	bias, unit := math.Abs(b.bias), math.Sqrt(b.bend)
	share := min(0.5, b.bend/(b.slope+b.bend))
	against = critical*math.Sqrt(b.slope+3*b.bend) + bias/(math.Sqrt2-1)
	with = critical*math.Sqrt(b.slope+4*b.bend) - (0.3+1.5*share)*bias
	if unit == 0 {
		return against, with
	}
	kinks, skew := min(3, bias/unit), max(0, min(2, b.growth/unit)) // kinks grows as the root of their number
	against += unit * (-0.83 - 0.27*kinks + 3.66*share + 1.42*skew)
	with += unit * (-1.89 + 0.36*kinks + 4.05*share + 3.63*skew - 2*kinks*share)
	return against, with
}

// squareMargins is kinkMargins for a smooth measure, given the room to its bounds.
//
// Such a measure is close to a parabola, and its sample value to a noncentral chi-square,
// whose root is nearly normal (Patnaik, 1949). The interval holds each true value whose
// own distribution makes the sample's likely enough.
func (b bend) squareMargins(roomAgainst, roomWith, critical float64) (against, with float64) {
	se := math.Sqrt(b.slope + b.bend)
	// The value lies this far from the vertex, where the slope vanishes.
	height := min(roomAgainst, 1000*se)
	if b.growth > 0 {
		height = min(height, b.slope/b.growth)
	}
	// At the vertex itself, the growth is taken from the bend, as if that were alike in all directions.
	bias := max(math.Abs(b.bias), 1e-12*se)
	growth := (b.slope + 0.1*b.bend) / (height + 0.05*bias)
	quantile := func(truth, z float64) float64 {
		// As for a share, the variance falls to 0 at the far bound.
		mean, variance := truth+bias, b.bend+growth*truth*max(0, 1-(truth-height)/roomWith)
		ofRoot := variance / (4 * mean)
		// The upper tail is thinner, and near the vertex it takes the errors that the lower one cannot have.
		if z > 0 {
			ofRoot, z = ofRoot*max(0.5, 1-variance/(8*mean*mean)), z*(1-0.07*b.bend/variance)
		}
		root := math.Sqrt(max(0, mean-ofRoot)) + z*math.Sqrt(ofRoot)
		return root * math.Abs(root)
	}
	truthBetween := func(low, high, z float64) float64 {
		for range 50 {
			if middle := (low + high) / 2; quantile(middle, z) > height {
				high = middle
			} else {
				low = middle
			}
		}
		return low
	}
	// The vertex is an estimate too, so the interval may pass it.
	against = max(height-truthBetween(0, height, critical), quantile(0, critical))
	far := critical * critical * (se + growth)
	return against, truthBetween(height, height+min(roomWith, 5*far), -critical) - height
}
