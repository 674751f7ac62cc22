package resample

import "math"

// A scale is a transformation on which a measure is averaged and compared.
type scale struct {
	to, from func(float64) float64
	// slope gives that of the measure against the scale, at a value of the measure.
	slope func(float64) float64
}

func (m Measure) scale() scale {
	same := func(x float64) float64 { return x }
	switch {
	case m.Ratio:
		return scale{math.Log, math.Exp, same}
	case m.Correlation:
		return scale{math.Atanh, math.Tanh, func(r float64) float64 { return 1 - r*r }}
	}
	return scale{same, same, func(float64) float64 { return 1 }}
}

// interval spreads a margin of error on a scale without bounds: the logarithm
// of the distance to one bound, or the logit between two.
func (m Measure) interval(value, margin float64) (lower, upper float64) {
	low, high := m.Min, m.Max
	switch {
	case m.Ratio:
		low, high = 0, math.Inf(1)
	case m.Correlation:
		low, high = -1, 1
	}
	above, below := value-low, high-value
	lower, upper = value-margin, value+margin
	switch {
	case !(above > 0 && below > 0) || math.IsInf(above, 0) && math.IsInf(below, 0):
	case math.IsInf(below, 0):
		lower, upper = low+above*math.Exp(-margin/above), low+above*math.Exp(margin/above)
	case math.IsInf(above, 0):
		lower, upper = high-below*math.Exp(margin/below), high-below*math.Exp(-margin/below)
	default:
		odds := math.Exp(margin/above + margin/below)
		lower, upper = low+(high-low)/(1+below/above*odds), low+(high-low)/(1+below/above/odds)
	}
	return m.bounded(lower, upper)
}

// bounded cuts an interval to the measure's range.
func (m Measure) bounded(lower, upper float64) (float64, float64) {
	if m.Min < m.Max {
		return max(lower, m.Min), min(upper, m.Max)
	}
	return lower, upper
}

// difference returns the least b − a over the ellipse of the values on the scale that
// lie within below standard errors, and the greatest over that within above.
func (s scale) difference(a, b Estimate, covariance, below, above float64) (lower, upper float64) {
	phase := math.Acos(max(-1, min(1, covariance/a.SE/b.SE)))
	atA, atB, seA, seB := s.to(a.Value), s.to(b.Value), a.SE/s.slope(a.Value), b.SE/s.slope(b.Value)
	lower, upper = math.Inf(1), math.Inf(-1)
	const steps = 720
	for step := range steps {
		angle := 2 * math.Pi * float64(step) / steps
		cosA, cosB := math.Cos(angle), math.Cos(angle+phase)
		difference := func(critical float64) float64 {
			return s.from(atB+critical*seB*cosB) - s.from(atA+critical*seA*cosA)
		}
		lower, upper = min(lower, difference(below)), max(upper, difference(above))
	}
	return lower, upper
}
