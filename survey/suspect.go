package survey

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"
)

// suspects returns, ascending, the codes of the whole column that look like
// missing answers and that the user has neither declared missing nor kept.
func (c *Column) suspects() []code {
	if c.sharedSuspects != nil {
		return slices.Clone(c.sharedSuspects())
	}
	unsettled := func(k code) bool { return c.isAnswer(k) && c.declared[k] != kept && c.holds(k) }
	found := filter(c.flagged, unsettled)
	if c.guarded && c.adjoining != nil {
		found = append(found, filter(c.adjoining(), unsettled)...)
	}
	// One missing code can hide another, so look again without those found.
	for rest := c.clone(); rest.guarded && rest.scale == nil && !rest.isPlain(); {
		more := filter(rest.offScale(), unsettled)
		if len(more) == 0 {
			break
		}
		found = append(found, more...)
		rest.declare(more, missing)
	}
	slices.SortFunc(found, compareCodes)
	return slices.Compact(found)
}

// suspectsOnce returns a function that finds the suspect codes on its first call.
// It does not keep the rows alive.
func (c *Column) suspectsOnce() func() []code {
	if c.sharedSuspects != nil {
		return c.sharedSuspects
	}
	rowless := c.clone()
	rowless.narrow, rowless.wide = nil, nil
	return sync.OnceValue(rowless.suspects)
}

// describe presents the column's suspect codes to the user.
func (c *Column) describe(suspects []code) Suspect {
	s := Suspect{Column: c.name, Codes: c.labeled(suspects)}
	others := filter(c.answers(), func(k code) bool { return !slices.Contains(suspects, k) })
	n := len(others)
	if n > 1 && others[n-1].numeric {
		s.others = fmt.Sprintf(" (its other codes run from %s to %s)", others[0], others[n-1])
	}
	return s
}

// check returns a *SuspectError if the column has suspect codes, other than
// those that the caller is about to recode or score.
func (c *Column) check(settled ...code) error {
	suspects := filter(c.suspects(), func(k code) bool { return !slices.Contains(settled, k) })
	if len(suspects) == 0 {
		return nil
	}
	return suspectError([]Suspect{c.describe(suspects)})
}

// singledOut returns the codes that the strings mean, except for spans that also
// hold plain answers: the user may not know that a suspect code lies within one.
func (c *Column) singledOut(specs iter.Seq[string]) (codes []code) {
	resolve, suspects := c.resolver(), c.suspects()
	isPlainAnswer := func(k code) bool { return c.holds(k) && c.isAnswer(k) && !slices.Contains(suspects, k) }
	for s := range specs {
		meant := resolve(s)
		if !slices.ContainsFunc(meant, isPlainAnswer) {
			codes = append(codes, meant...)
		}
	}
	return codes
}

// isPlain is a quick test that a column has no suspect code, which saves a
// pass over every value of a large table. Such a column holds unlabeled
// numbers with ordinary ends, or too many texts to be an item or make groups.
func (c *Column) isPlain() bool {
	if len(c.texts()) > 10*maxGroups {
		return true
	}
	if len(c.labels) > 0 || len(c.textAnswers()) > 0 {
		return false
	}
	codes := c.codes()
	for len(codes) > 0 && c.isMissing(codes[0]) {
		codes = codes[1:]
	}
	for len(codes) > 0 && c.isMissing(codes[len(codes)-1]) {
		codes = codes[:len(codes)-1]
	}
	return len(codes) == 0 || !isLowCode(codes[0].number) && !isHighCode(codes[len(codes)-1].number)
}

// offScale returns the codes, given, labeled or among more, that their wording or
// their place sets apart from the column's scale.
func (c *Column) offScale(more ...code) []code {
	unused := unique(filter(slices.Concat(more, slices.Collect(maps.Keys(c.labels))), func(k code) bool { return !c.holds(k) }))
	codes := filter(slices.Concat(c.codes(), unused), c.isAnswer)
	ofPlaces := c.listsPlaces(codes)
	var off []code
	var numbers, unsureNumbers []float64
	inWords := false
	for _, k := range codes {
		m := meaningOf(c.wording(k))
		switch {
		case m == unsure && k.numeric:
			unsureNumbers = append(unsureNumbers, k.number)
		case m != substantive && !(ofPlaces && isInitials(c.wording(k))):
			off = append(off, k)
		case k.numeric:
			numbers = append(numbers, k.number)
		default:
			inWords = true
		}
	}
	slices.Sort(numbers)
	low, high := c.scaleAmong(numbers)
	if inWords && !slices.ContainsFunc(numbers, func(x float64) bool { return !isLowCode(x) && !isHighCode(x) }) {
		low, high = 0, 0 // the texts are the scale, as beside Qualtrics' -99
	}
	if len(off) > 0 && !slices.ContainsFunc(numbers, func(x float64) bool { return !isLowCode(x) }) {
		low, high = 0, 0 // nobody answered
	}
	for _, x := range slices.Concat(numbers[:low], numbers[high:]) {
		off = append(off, numberCode(x))
	}
	for _, x := range unsureNumbers { // "not sure" between "yes" and "no" is a midpoint
		if low == high || 2*x != numbers[low]+numbers[high-1] {
			off = append(off, numberCode(x))
		}
	}
	return off
}

// wording returns the code's label, or else its text.
func (c *Column) wording(k code) string {
	label := c.labels[k]
	if label == "" {
		return k.text
	}
	return label
}

// listsPlaces reports whether the codes are the initials of states or
// countries, among which "DK" is Denmark and "NC" North Carolina.
func (c *Column) listsPlaces(codes []code) bool {
	initials := 0
	for _, k := range codes {
		text := c.wording(k)
		if isInitials(text) && meaningOf(text) == substantive {
			initials++
		}
	}
	return initials >= 3 && 2*initials > len(codes)
}

func isInitials(s string) bool {
	return len(s) == 2 && strings.Trim(s, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
}

// isLabeledAnswer reports whether a label puts k on the scale, whether or not
// anyone gave it.
func (c *Column) isLabeledAnswer(k code) bool {
	return c.isAnswer(k) && meaningOf(c.wording(k)) == substantive && !isStataMissing(k.text)
}
