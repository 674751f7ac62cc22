package sampling

import "math"

// ScoreMargin returns the distance d from an estimate at which a true value is critical
// standard errors away, if the variance there is variance + growth × d, as in Wilson's interval.
func ScoreMargin(variance, growth, critical float64) float64 {
	half := critical * critical * growth / 2
	return half + math.Sqrt(half*half+critical*critical*variance)
}
