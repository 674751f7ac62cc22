package survey

import (
	"math"
	"slices"
	"sync"
)

// This file finds unlabeled missing codes that adjoin a scale, such as 0 before
// 1 to 7. No gap gives them away, but the other answers of the same rows do.

const (
	longestScale = 10     // the top of the longest scale that is examined
	neighbors    = 16     // the scales on either side that each is compared with
	rowsRead     = 30_000 // at most, spread evenly over the file
	rowsPerCode  = 300    // at most, of those that were read
)

// These limits are in standard errors. The first two are high because many scales are tried.
const (
	leapLimit     = 3.0 // for a code that two columns share
	distinctLimit = 4.0 // for the difference between a scale's ends on another scale
	inwardLimit   = 2.0 // for the code's place, averaged over those other scales
)

// A bareScale is a column without labels whose answers are 1 to top. It may also
// hold 0, negative codes and high ones.
type bareScale struct {
	rows   []uint8        // its cells in a sample of the rows, so that a large file is not kept alive
	zero   func() verdict // on its 0
	top    int
	points []int8 // by cell: its number, or -1 if that is not from 0 to top
}

// asBareScale returns nil if the column is something else.
func asBareScale(c *Column) *bareScale {
	if c.wide != nil || len(c.labels) > 0 {
		return nil
	}
	xs := numbersIn(filter(c.listed, c.isAnswer))
	if len(xs) < 2 {
		return nil
	}
	low, high := scaleBounds(xs)
	xs = xs[low:high]
	top := xs[len(xs)-1]
	isOdd := func(x float64) bool { return x < 0 || !isWhole(x) }
	if top < 2 || top > longestScale || len(xs) < int(top) || slices.ContainsFunc(xs, isOdd) {
		return nil
	}
	s := &bareScale{rows: evenSample(c.narrow), top: int(top), points: slices.Repeat([]int8{-1}, len(c.listed)+1)}
	for i, k := range c.listed {
		if k.numeric && slices.Contains(xs, k.number) {
			s.points[i+1] = int8(k.number)
		}
	}
	return s
}

// evenSample returns at most rowsRead cells, in runs that are spread over the file.
func evenSample(cells []uint8) []uint8 {
	if len(cells) <= rowsRead {
		return cells
	}
	const run, runs = 100, rowsRead / 100
	sample := make([]uint8, 0, rowsRead)
	for i := range int64(runs) {
		sample = append(sample, cells[i*int64(len(cells))/runs:][:run]...)
	}
	return sample
}

func (s *bareScale) point(row int32) int { return int(s.points[s.rows[row]]) }

func (s *bareScale) holds(point int) bool { return slices.Contains(s.points, int8(point)) }

// rowsByPoint returns a sample of the rows that gave each point, spread evenly over the file.
func (s *bareScale) rowsByPoint() (rows [longestScale + 1][]int32) {
	var counts, seen, step [longestScale + 2]int // by point, from -1
	for row := range int32(len(s.rows)) {
		counts[s.point(row)+1]++
	}
	for p, count := range counts {
		step[p] = 1 + count/rowsPerCode
	}
	for row := range int32(len(s.rows)) {
		p := s.point(row) + 1
		seen[p]++
		if p > 0 && seen[p] == step[p] {
			rows[p-1], seen[p] = append(rows[p-1], row), 0
		}
	}
	return rows
}

// shareRows lets each scale of one file find its adjoining codes by the rows of the others.
// That costs more than reading them, so it waits until the column is checked.
func shareRows(columns []*Column) {
	var scales []*bareScale
	zerosAreMissing := sync.OnceValue(func() bool {
		zeros, off := 0, 0
		for _, s := range scales {
			if s.holds(0) {
				zeros++
				if s.zero() == offScale {
					off++
				}
			}
		}
		return off >= 2 && 2*off >= zeros
	})
	for _, c := range columns {
		s, i := asBareScale(c), len(scales)
		if s == nil {
			continue
		}
		scales = append(scales, s)
		others := func() []*bareScale {
			return slices.Concat(scales[max(0, i-neighbors):i], scales[i+1:min(len(scales), i+1+neighbors)])
		}
		s.zero = sync.OnceValue(func() verdict { return s.examine(end{code: 0, near: 1, far: s.top}, others()) })
		c.adjoining = sync.OnceValue(func() []code { return s.adjoining(others(), zerosAreMissing) })
	}
}

// adjoining returns each 0 before a scale from 1, 6 after 1 to 5, and 8 or 9 after 1 to 7
// that the rows show to be no answer. A 5 after 1 to 4 is too often a true end to be tried.
func (s *bareScale) adjoining(others []*bareScale, zerosAreMissing func() bool) (codes []code) {
	// Where its own rows do not tell, a 0 is suspect if it is so in half of the file's
	// scales, or if it comes before 1 to 7: attitudes are hardly ever rated from 0 to 7.
	if s.holds(0) && (s.zero() == offScale || s.zero() == unclear && (s.top == 7 || zerosAreMissing())) {
		codes = append(codes, numberCode(0))
	}
	last := s.top
	switch s.top {
	case 6:
		last = 5
	case 8, 9:
		last = 7
	}
	for k := last + 1; k <= s.top; k++ {
		if s.holds(k) && s.examine(end{code: k, near: last, far: 1}, others) == offScale {
			codes = append(codes, numberCode(float64(k)))
		}
	}
	return codes
}

// An end is a code that may continue a scale, and that scale's nearer and farther ends.
type end struct{ code, near, far int }

type verdict int

const (
	unclear verdict = iota
	onScale
	offScale
)

// examine asks whether those who gave the code resemble those at the near end of
// the scale, as they would if it were one more point of that scale.
func (s *bareScale) examine(e end, others []*bareScale) verdict {
	rows := s.rowsByPoint()
	var sum, weights float64
	for _, other := range others {
		code, near, far := other.profile(rows[e.code], e), other.profile(rows[e.near], e), other.profile(rows[e.far], e)
		// The ends lie this many standard deviations apart. Beyond 4, the other column nearly repeats this one.
		separation := math.Abs(near.mean-far.mean) / math.Sqrt((near.variance+far.variance)/2)
		distinct := math.Abs(near.mean-far.mean) > distinctLimit*math.Sqrt(near.meanError+far.meanError)
		beyondEnd := distinct && code.inward(near, far, 0) < -inwardLimit
		if separation < 4 && !beyondEnd && code.sharesCode(near, far, s.top) {
			return offScale
		}
		// The other scale shows where the code lies only if it rises or falls along this one.
		middle := other.profile(rows[(e.near+e.far)/2], e)
		ordered := (middle.mean-near.mean)*(far.mean-middle.mean) > 0
		if ordered && distinct && !math.IsNaN(code.mean) {
			const allowance = 0.2 // real end points often lie a little inside their neighbors
			weight := separation * separation
			sum, weights = sum+weight*code.inward(near, far, allowance), weights+weight
		}
	}
	switch {
	case sum > inwardLimit*weights:
		return offScale
	case sum < -inwardLimit*weights:
		return onScale
	}
	return unclear
}

// A profile says how some rows answered on another scale. Its errors are squared standard errors.
type profile struct {
	mean, variance, meanError float64 // of their answers; NaN if there are few
	logOdds, oddsError        float64 // that they hold the examined code there too
}

func (s *bareScale) profile(rows []int32, e end) profile {
	var counts [longestScale + 2]int // by point, from -1
	for _, row := range rows {
		counts[s.point(row)+1]++
	}
	same := float64(counts[e.code+1])
	var n, sum, squares float64
	for point := 1; point <= s.top; point++ {
		if point != e.code {
			count, x := float64(counts[point+1]), float64(point)
			n, sum, squares = n+count, sum+count*x, squares+count*x*x
		}
	}
	p := profile{mean: math.NaN(), logOdds: math.Log((same + 0.5) / (n + 0.5)), oddsError: 1/(same+0.5) + 1/(n+0.5)}
	if n >= 5 {
		const rounding = 1.0 / 12 // the variance within one point of a scale
		p.mean = sum / n
		p.variance = squares/n - p.mean*p.mean + rounding
		p.meanError = p.variance / n
	}
	return p
}

// sharesCode reports whether the rows hold the code in both columns at once, as
// those who were not asked do. Along a true scale the odds of that change by
// degrees. Here they leap, by ten times more than over the whole scale.
func (p profile) sharesCode(near, far profile, top int) bool {
	least := 10.0
	if top == 2 {
		least = 100 // on so short a scale, a true step is large too
	}
	leap := p.logOdds - max(near.logOdds, far.logOdds)
	return leap > leapLimit*math.Sqrt(p.oddsError+near.oddsError) && leap > math.Log(least)+math.Abs(near.logOdds-far.logOdds)
}

// inward returns by how many standard errors the rows lie more than the given part of
// the way from the near end to the far one. A true point of the scale lies at
// or beyond the near end, and those who gave no answer lie between the two.
func (p profile) inward(near, far profile, part float64) float64 {
	distance := (p.mean - (1-part)*near.mean - part*far.mean) * math.Copysign(1, far.mean-near.mean)
	return distance / math.Sqrt(p.meanError+(1-part)*(1-part)*near.meanError+part*part*far.meanError)
}
