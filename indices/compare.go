package indices

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/polarimeter-go/polarimeter/resample"
	"github.com/polarimeter-go/polarimeter/survey"
)

// MaxItems is the most items, and the most rated parties, that [Compare] takes.
const MaxItems = 200

// Options say what [Compare] measures. They need Items or Ratings.
type Options struct {
	// Items names the columns of opinions. One with more than [survey.MaxAnswers]
	// positions, such as a thermometer, counts as continuous.
	Items []string

	// Party names the column of party identification. Empty means that nothing is
	// measured between parties.
	Party string
	// Left and Right list the two sides' answers in that column, as codes, labels
	// or spans such as "1..3". Without them there is no gap, overlap or sorting.
	// Any other answer lies between the sides for sorting, and is a party of its own for the CPC.
	Left, Right []string

	// Ratings lists how much respondents like each of two or more parties. Nil means
	// no affective indices.
	Ratings []Rating

	// Measures names the indices, from the list at [Compare]. Nil means those
	// marked there that the other options allow.
	Measures []string
	// Sensitivity is α in [EstebanRay]. Zero means 1.6.
	Sensitivity float64

	// Resample sets the weights, the confidence level and the replicates. Its zero
	// value means the table's design and 95% intervals.
	Resample resample.Options
}

// A Rating describes one party for the affective indices.
type Rating struct {
	// Column holds the respondents' ratings of the party.
	Column string
	// Supporters lists its supporters' answers in Options.Party. Wagner's indices do not need them.
	Supporters []string
	// Vote is its share of the vote, in any unit. If all votes are zero the parties
	// count equally, except that Reiljan's index takes their shares of supporters.
	Vote float64
}

// Compare estimates indices in each group, with intervals under the groups'
// design. The result gives their contrasts, tests and trends. For one table, pass
// []survey.Group{{Table: t}}. The measures are these, of which * marks the default:
//
//	Of each item     variance*, kurtosis*, bimodality*
//	 on a scale      extremes*, agreement*, leik*, tastle_wierman, blair_lacy, esteban_ray
//	 between sides   gap*, standardized_gap*, overlap*
//	Of each and all  cpc*, cpc_adjusted
//	Of all items     alignment*, sorting*, alpha*, first_component*
//	Of the ratings   affective_gap*, wagner_spread*, wagner_distance*, reiljan*
//
// Each has the value of the function of its name. A measure's Column is its
// item, and is empty for one of all items or of the ratings. Correlations rest
// on those who answered both columns; alpha and the CPC of all items on those who
// answered every item. The overlap of a continuous item is that of up to ten
// equal bins with round edges. Each estimate counts its respondents.
//
// Noise biases agreement, Esteban-Ray, overlap, the CPC, the measures of all items, and those
// of a two-point item's shares. They get the intervals and contrasts of
// [resample.Correct], and the rest those of [resample.Run]. Such a contrast compares
// the groups at one sample size, which the least answered item of the call sets
// unless Options.Resample.Size does. The adjusted CPC estimates the same population
// value as the plain one, and has the same contrasts.
//
// An index that is undefined in a group does not stop the others: its estimate
// gives the reason. Suspect codes are one [*survey.SuspectError] for all columns.
func Compare(ctx context.Context, groups []survey.Group, opts *Options) (*resample.Result, error) {
	if opts == nil {
		opts = new(Options)
	}
	if err := opts.check(); err != nil {
		return nil, fmt.Errorf("indices: %w", err)
	}
	s, err := read(groups, opts)
	if err != nil {
		return nil, err
	}
	measures, err := s.measures()
	if err != nil {
		return nil, fmt.Errorf("indices: %w", err)
	}

	// Measures are estimated together if they take one method.
	var methods []method
	for _, m := range measures {
		if !slices.Contains(methods, m.method) {
			methods = append(methods, m.method)
		}
	}
	slices.Sort(methods)
	results := make([]*resample.Result, len(methods))
	for i, method := range methods {
		o := opts.Resample
		if o.Progress != nil {
			const steps = 1000
			o.Progress = func(done, total int) {
				opts.Resample.Progress(i*steps+int(steps*float64(done)/float64(total)), len(methods)*steps)
			}
		}
		part := slices.DeleteFunc(slices.Clone(measures), func(m measure) bool { return m.method != method })
		results[i], err = s.estimate(ctx, groups, part, &o)
		if err != nil {
			return nil, err
		}
	}
	r, err := resample.Join(described(measures), results...)
	if err != nil {
		return nil, err
	}
	r.Warnings = slices.Concat(s.warnings, s.leftOut(), r.Warnings)
	return r, nil
}

func (o *Options) check() error {
	supported := slices.ContainsFunc(o.Ratings, func(r Rating) bool { return len(r.Supporters) > 0 })
	switch {
	case len(o.Items) == 0 && len(o.Ratings) == 0:
		return errors.New("there is nothing to measure: name the columns in Options.Items or Options.Ratings")
	case max(len(o.Items), len(o.Ratings)) > MaxItems:
		return fmt.Errorf("%w: %d items and %d ratings, where the limit is %d", survey.ErrLimit, len(o.Items), len(o.Ratings), MaxItems)
	case len(o.Ratings) == 1:
		return errors.New("Options.Ratings has one party, and needs two or more")
	case (len(o.Left) == 0) != (len(o.Right) == 0):
		return errors.New("Options.Left and Options.Right go together")
	case o.Party == "" && (len(o.Left) > 0 || supported):
		return errors.New("sides and supporters need the column that they are answers of, in Options.Party")
	}
	if _, err := checkVotes(o.votes(), len(o.Ratings)); len(o.Ratings) > 0 && err != nil {
		return err
	}
	return checkSensitivity(o.Sensitivity)
}

// votes returns the rated parties' votes, or nil if none is given.
func (o *Options) votes() []float64 {
	votes := make([]float64, len(o.Ratings))
	for p, r := range o.Ratings {
		votes[p] = r.Vote
	}
	if !slices.ContainsFunc(votes, func(v float64) bool { return v != 0 }) {
		return nil
	}
	return votes
}

// estimate runs measures of one method.
func (s *study) estimate(ctx context.Context, groups []survey.Group, measures []measure, opts *resample.Options) (*resample.Result, error) {
	bound := map[*survey.Table]*statistic{}
	bind := func(t *survey.Table, weights []float64) *statistic {
		s.groups[t].weigh(weights)
		bound[t] = newStatistic(s.groups[t], measures)
		return bound[t]
	}
	var r *resample.Result
	var err error
	if measures[0].method == smooth {
		r, err = resample.Run(ctx, groups, resample.Statistic{
			Measures: described(measures), Smooth: true,
			Bind: func(t *survey.Table, weights []float64) (*resample.Sums, error) { return bind(t, weights).sums(), nil },
		}, opts)
	} else {
		r, err = resample.Correct(ctx, groups, resample.Biased{
			Measures: described(measures),
			Bind: func(t *survey.Table, weights []float64) (*resample.Parameters, error) {
				return bind(t, weights).parameters(), nil
			},
		}, opts)
	}
	if err != nil {
		return nil, err
	}
	for m, measure := range measures {
		for g, group := range groups {
			e, st := &r.Estimates[m*len(groups)+g], bound[group.Table]
			e.Respondents = st.viewOf[m].respondents
			// The formula of the adjusted CPC is the plain one's, whose population value it shares.
			if measure.Name == "cpc_adjusted" && !math.IsNaN(e.Value) {
				st.adjust(e, m)
			}
		}
		if measure.Name == "cpc_adjusted" {
			r.Measures[m].Min = math.Inf(-1)
		}
		if measure.Name == "alpha" {
			r.Warnings = append(r.Warnings, reversals(groups, func(t *survey.Table) []string { return bound[t].reversed(m) })...)
		}
	}
	return r, nil
}
