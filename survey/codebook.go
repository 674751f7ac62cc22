package survey

import (
	"maps"
	"slices"
	"strings"

	"github.com/polarimeter-go/polarimeter/internal/names"
)

// A codebook says what a column's codes mean.
type codebook struct {
	labels   map[code]string
	declared map[code]status // takes precedence over scale and ranges
	ranges   []Range         // missing
	scale    []code          // if not nil, all kept; every other code is missing
	ranked   bool            // scale is in an order that the user gave

	guarded   bool                        // read from a file, so it may hide missing codes
	recurring func() map[labeledCode]bool // the codes that stand apart from scales in that file; may be nil
	adjoining func() []code               // suspect by the rows of that file; may be nil
	flagged   []code                      // suspect in a table that was stacked
}

type status uint8

const (
	undeclared status = iota
	missing
	kept
)

func (b *codebook) isMissing(k code) bool {
	if s := b.declared[k]; s != undeclared {
		return s == missing
	}
	return k == blank || b.scale != nil || k.numeric && slices.ContainsFunc(b.ranges, func(r Range) bool {
		return r.Lower <= k.number && k.number <= r.Upper
	})
}

func (b *codebook) isAnswer(k code) bool { return !b.isMissing(k) }

func (b *codebook) answer(k code) Answer { return Answer{Code: k.String(), Label: b.labels[k]} }

func (b *codebook) labeled(codes []code) []Answer {
	var answers []Answer
	for _, k := range codes {
		answers = append(answers, b.answer(k))
	}
	return answers
}

// declare gives the codes a status, in a new map, because copies of the codebook share the old one.
func (b *codebook) declare(codes []code, s status) {
	declared := make(map[code]status, len(b.declared)+len(codes))
	maps.Copy(declared, b.declared)
	for _, k := range codes {
		if k != blank {
			declared[k] = s
		}
	}
	b.declared = declared
}

// setScale makes the distinct codes, in their order if ranked, the only answers.
func (b *codebook) setScale(codes []code, ranked bool) {
	b.scale, b.ranked = append([]code{}, codes...), ranked
	if !ranked {
		slices.SortFunc(b.scale, compareCodes)
	}
	b.declared = maps.Clone(b.declared)
	maps.DeleteFunc(b.declared, func(_ code, s status) bool { return s == kept })
	b.declare(codes, kept)
}

// maxPositions bounds a scale that is filled in between its ends.
const maxPositions = 10_000

// resolver returns a function that finds the codes that a user means by a
// string: a code as it is written, a number in any spelling, a text or else a
// label in any case, or a span of whole numbers such as "1..7". A string that
// is none of these is a text that nobody gave.
func (c *Column) resolver() func(string) []code {
	labeled := slices.SortedFunc(maps.Keys(c.labels), compareCodes)
	texts := unique(filter(slices.Concat(c.texts(), c.scale, labeled), code.isText))
	byText := codeFinder(texts, code.String)
	byLabel := codeFinder(labeled, func(k code) string { return c.labels[k] })
	exact := rank(texts)
	return func(s string) []code {
		if exact[code{text: s}] > 0 {
			return []code{{text: s}}
		}
		s = strings.TrimSpace(s)
		if s == "" {
			return []code{blank}
		}
		if x, ok := parseNumber(s); ok {
			return []code{numberCode(x)}
		}
		for _, codes := range [][]code{byText(s), byLabel(s), parseSpan(s)} {
			if codes != nil {
				return codes
			}
		}
		return []code{{text: s}}
	}
}

// codeFinder returns a function that finds codes by their names.
func codeFinder(codes []code, name func(code) string) func(string) []code {
	list := make([]string, len(codes))
	for i, k := range codes {
		list[i] = name(k)
	}
	index := names.NewIndex(list)
	return func(s string) (found []code) {
		for _, i := range index.Candidates(s) {
			found = append(found, codes[i])
		}
		return found
	}
}

// resolve returns the distinct codes that the strings mean, in their order.
func (c *Column) resolve(specs []string) []code {
	resolve := c.resolver()
	var codes []code
	for _, s := range specs {
		codes = append(codes, resolve(s)...)
	}
	return unique(codes)
}

// unique drops, in place, all but the first of each code.
func unique(codes []code) []code {
	seen := map[code]bool{}
	return slices.DeleteFunc(codes, func(k code) bool {
		repeated := seen[k]
		seen[k] = true
		return repeated
	})
}

func parseSpan(s string) []code {
	from, to, _ := strings.Cut(s, "..")
	low, okLow := parseNumber(from)
	high, okHigh := parseNumber(to)
	if !okLow || !okHigh {
		return nil
	}
	return span(low, high)
}

// span returns the whole numbers from low to high, or nil if the ends are not
// whole or are too far apart.
func span(low, high float64) []code {
	if !isWhole(low) || !isWhole(high) || high-low >= maxPositions {
		return nil
	}
	var codes []code
	for x := low; x <= high; x++ {
		codes = append(codes, numberCode(x))
	}
	return codes
}
