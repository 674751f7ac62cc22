package resample

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// A flatness describes a measure near a kink, such as that of |r| at 0, or a floor, such as that of a round layout.
//
// The measure has less slope there, and so less variance. A small group that lands
// on the kink by chance then looks precise, and different from a large one beside
// it. So groups are tested, as in a score test, at the slope that they would share if they were equal.
type flatness struct {
	slope  float64 // the squared slope
	effect float64 // the variance at a slope of 1, over the estimate's own; 0 for a smooth statistic
	weight float64 // the group's say in the shared slope
	// onlyRaises says that slope includes the group's design effect, so that
	// another's may make a test more cautious, but never bolder.
	onlyRaises bool
}

// underNull returns what the covariance of the groups would be if they were equal in the measure.
func (r *Result) underNull(measure int, groups []int, covariance *mat.SymDense) *mat.SymDense {
	var slope, weight float64
	for _, g := range groups {
		f := r.at(measure, g).flatness
		slope, weight = slope+f.weight*f.slope, weight+f.weight
	}
	if weight == 0 {
		return covariance
	}
	null, factors := mat.NewSymDense(len(groups), nil), make([]float64, len(groups))
	for i, g := range groups {
		f := r.at(measure, g).flatness
		factors[i] = math.Sqrt(max(0.05, 1+f.effect*(slope/weight-f.slope)))
		for j := range i + 1 {
			null.SetSym(i, j, covariance.At(i, j)*factors[i]*factors[j])
		}
	}
	if r.at(measure, groups[0]).flatness.onlyRaises && null.Trace() < covariance.Trace() {
		return covariance
	}
	return null
}
