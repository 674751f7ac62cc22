package resample

import (
	"errors"
	"math"

	"github.com/polarimeter-go/polarimeter/survey"
)

// A Measure describes one number that a statistic gives.
type Measure struct {
	// Name says what is measured, and Column of what, if it concerns one column.
	Name, Column string
	// Min and Max bound its values, and its intervals stay between them. Either
	// may be infinite. Both zero means no bounds.
	Min, Max float64
	// Ratio marks a positive measure whose noise grows with its value. It is
	// compared, and in Match averaged, by its logarithm.
	Ratio bool
	// Correlation marks a correlation, whose noise shrinks as it nears ±1. It is
	// compared, and in Match averaged, by Fisher's z.
	Correlation bool
	// Square marks a smooth measure whose slope can vanish, as that of a sum of
	// squares does at 0. Correct gives it a narrower interval than one that may have kinks.
	Square bool
	// Rough marks a measure that is far from linear in its parameters, as the shape of a
	// layout is. Match gives it no interval or test under 25 degrees of freedom. A small
	// group may land where it is flat, and so is tested with the variance that larger ones imply.
	Rough bool
}

// String returns the name, followed by "of" and the column if there is one.
func (m Measure) String() string {
	if m.Column == "" {
		return m.Name
	}
	return m.Name + " of " + m.Column
}

// A Statistic gives one or more measures of a weighted table.
type Statistic struct {
	Measures []Measure
	// Smooth says that a small change of the weights changes the values little, as
	// holds for means, variances and correlations, but not for quantiles.
	Smooth bool
	// Bind is called once for each group. It gets each row's weight, which is 0
	// for a row that is left out and 1 if there are no weights.
	Bind func(t *survey.Table, weights []float64) (*Sums, error)
}

// Sums express a statistic of one table as a function of weighted sums over its
// rows. The functions are called from several goroutines at once.
type Sums struct {
	// Len is the number of sums.
	Len int
	// Add adds the terms of each of the rows to the sums, those of rows[i] times
	// weights[i]. A weight may be zero or negative.
	Add func(sums []float64, rows []int32, weights []float64)
	// Values sets each of the values from the sums, and to NaN if it is undefined.
	// It may overwrite the sums. An error ends the run. Its first call is for the full sample.
	Values func(sums, values []float64) error
	// Reason, if not nil, says why a measure is undefined in the full sample. It may return nil.
	Reason func(measure int) error
}

// Func makes a statistic of any function of a table and its rows' weights, of which
// weights[i] belongs to row i. Each replicate calls it with other weights. It is
// called from several goroutines at once, and must not keep the weights.
// NaN, or an error that wraps [ErrUndefined], means that there is no value.
func Func(name string, f func(t *survey.Table, weights []float64) (float64, error)) Statistic {
	bind := func(t *survey.Table, full []float64) (*Sums, error) {
		return &Sums{
			Len: t.Len(),
			Add: func(sums []float64, rows []int32, weights []float64) {
				for i, row := range rows {
					sums[row] += weights[i]
				}
			},
			Values: func(weights, values []float64) (err error) {
				if values[0], err = f(t, weights); errors.Is(err, ErrUndefined) {
					values[0], err = math.NaN(), nil
				}
				return err
			},
			Reason: func(int) error {
				_, err := f(t, full)
				return err
			},
		}, nil
	}
	return Statistic{Measures: []Measure{{Name: name}}, Bind: bind}
}

// Mean is the weighted mean of each of the columns, over those who answered it.
func Mean(columns ...string) Statistic {
	s := Statistic{Smooth: true}
	for _, name := range columns {
		s.Measures = append(s.Measures, Measure{Name: "mean", Column: name})
	}
	s.Bind = func(t *survey.Table, _ []float64) (*Sums, error) {
		answers := make([][]float64, len(s.Measures))
		for k, m := range s.Measures {
			var err error
			if answers[k], err = t.Values(m.Column); err != nil {
				return nil, err
			}
		}
		return &Sums{
			Len: 2 * len(answers),
			Add: func(sums []float64, rows []int32, weights []float64) {
				for k, column := range answers {
					for i, row := range rows {
						if x := column[row]; !math.IsNaN(x) {
							sums[2*k] += weights[i] * x
							sums[2*k+1] += weights[i]
						}
					}
				}
			},
			Values: func(sums, means []float64) error {
				for k := range means {
					means[k] = sums[2*k] / sums[2*k+1]
				}
				return nil
			},
			Reason: func(int) error { return errors.New("nobody answered") },
		}, nil
	}
	return s
}
