package sheet

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// margins tells the remarks and summaries around a table from its respondents,
// by what a sample of the respondents is like.
type margins struct {
	rows    []record // the sample
	first   column
	numeric bool // the first column holds numbers
	full    bool // the first column has no gaps
	ids     bool // the first column holds ids
	coded   bool // the first column holds ids or times, none of which is a word
	prose   bool // the first column holds open answers, which can read like remarks
	tallies []tally
}

// talliedColumns are enough to tell a summary from a respondent.
const talliedColumns = 100

// newMargins describes the sampled rows but for those at their edges, which may be summaries.
func newMargins(header []string, body []record) margins {
	const manyIDs = 12 // more than a scale has answers
	m := margins{rows: body, tallies: make([]tally, min(len(header), talliedColumns))}
	body = body[count(len(body) > manyIDs) : len(body)-footRows(len(body))]
	m.first = columnOf(body, 0)
	body = slices.DeleteFunc(slices.Clone(body), func(r record) bool { return r.filled == 1 || isSummaryWord(r.cells[0]) })
	first := columnOf(body, 0)
	m.numeric = first.isNumbers()
	m.full = len(first) > 0 && len(first) == len(body)
	repeats := first.repeats()
	m.ids = m.full && !repeats && first.allDistinct() && (len(first) >= manyIDs || isIDName(header[0])) &&
		!slices.ContainsFunc(first, func(id string) bool { return strings.Contains(id, " ") })
	m.coded = m.full && len(first) >= manyIDs && !repeats && !slices.ContainsFunc(first, isWords)
	m.prose = slices.ContainsFunc(first, isPhrase) && !repeats
	for _, r := range body {
		for j := range m.tallies {
			m.tallies[j].add(r.cell(j))
		}
	}
	return m
}

// footRows returns how many of the last rows could be summaries.
func footRows(rows int) int { return min(rows/3, 10) }

// isRemark reports whether a text, alone in its row, is a remark such as
// "Source: ANES" and not the only answer of a respondent.
func (m *margins) isRemark(text string) bool {
	if m.prose {
		return false
	}
	lead, _, hasColon := strings.Cut(text, ":")
	spaces := strings.Count(text, " ")
	return strings.HasPrefix(text, "# ") || hasColon && column{"source", "note", "notes"}.holds(lead) ||
		m.ids && spaces > 1 || m.isWordAmongIDs(text) || m.numeric && (spaces > 5 || strings.Contains(text, ": "))
}

// maySumUp tells from its first cell whether a row amid the table needs sumsUp.
func (m *margins) maySumUp(first string) bool {
	if first == "" {
		return m.full
	}
	return first[0] > '9' && (m.ids && m.numeric || len(first) > 2 && isSummaryWord(first))
}

// isCaption reports whether a first cell is unlike those of the respondents.
func (m *margins) isCaption(first string) bool {
	if first == "" {
		return m.ids || m.coded
	}
	return !isNumeric(first) && !IsBlank(first) && !m.first.holds(first) &&
		(isSummaryWord(first) || m.numeric || m.first.repeats() || m.coded && isWords(first))
}

// sumsUp reports whether a row holds totals, means or the like: most of its
// numbers are such as no respondent gives. Without a caption that takes two
// numbers, and a sample large enough to show it.
func (m *margins) sumsUp(r record) bool {
	const someRows = 8
	captioned, named := m.isCaption(r.cells[0]), isSummaryWord(r.cells[0])
	if named && m.ids && m.numeric {
		return true
	}
	var numbers, totals, means int
	for j, t := range m.tallies {
		x, ok := numberIn(r.cell(j))
		isTotal := t.isSum(x) || captioned && t.isCount(x)
		if !ok || isTotal && missingCode.MatchString(r.cell(j)) {
			continue
		}
		numbers++
		if captioned || named || t.numbers >= someRows {
			totals, means = totals+count(isTotal), means+count(t.isMean(x))
		}
	}
	// "Average" can be an answer too, beside a number of hours such as 7.5.
	unlike := totals + means
	return 2*unlike > numbers && (captioned || unlike > 1 || named && totals > 0)
}

// mayBeMedians reports whether a row at an edge of the table is a summary, although its
// numbers look like answers. It needs a caption that no respondent has: a word
// among ids, a known word, or any other beside numbers from the middle of their columns.
func (m *margins) mayBeMedians(r record) bool {
	if !slices.ContainsFunc(r.cells, isNumeric) {
		return false
	}
	isKnown := func(cell string) bool { return len(cell) > 2 && isSummaryWord(cell) }
	first, captioned := r.cells[0], m.isCaption(r.cells[0])
	if captioned && (m.isWordAmongIDs(first) || isKnown(first)) {
		return true
	}
	for j, cell := range r.cells {
		if (j == 0 && captioned && (m.coded || m.fewAnswers()) || isKnown(cell)) && !m.recurs(r, j) {
			return m.isCentral(r)
		}
	}
	return false
}

// isWordAmongIDs allows for a random id of the usual length that has no digit.
func (m *margins) isWordAmongIDs(cell string) bool {
	return m.coded && isWords(cell) && (m.numeric || !slices.ContainsFunc(m.first, func(id string) bool { return len(id) == len(cell) }))
}

// fewAnswers reports whether the first column's answers recur so often that a new one is rare.
func (m *margins) fewAnswers() bool { return 10*m.first.distinct() <= len(m.first) }

// recurs reports whether another row has r's cell in column j.
func (m *margins) recurs(r record, j int) bool {
	return slices.ContainsFunc(m.rows, func(other record) bool { return other.line != r.line && strings.EqualFold(other.cell(j), r.cell(j)) })
}

// isCentral reports whether a row has several numbers, and each could be the median of its column.
func (m *margins) isCentral(r record) bool {
	const someRows, someNumbers = 20, 3 // with fewer, many a respondent is central
	numbers := 0
	for j, t := range m.tallies {
		x, ok := numberIn(r.cell(j))
		if !ok || t.numbers < someRows {
			continue
		}
		var below, above, all int
		for _, other := range m.rows {
			y, ok := numberIn(other.cell(j))
			below, above, all = below+count(ok && y < x), above+count(ok && y > x), all+count(ok)
		}
		if 5*max(below, above) > 3*all { // more than half, by the sample's error
			return false
		}
		numbers++
	}
	return numbers >= someNumbers
}

// summariesAtFoot returns the lines of the summaries among the last rows.
// Several new captions in a row are a sign too.
func (m *margins) summariesAtFoot(foot []record) []int {
	var lines []int
	found, captions := false, map[string]bool{}
	for _, r := range slices.Backward(foot) {
		sums, captioned := m.sumsUp(r) || m.mayBeMedians(r), m.isCaption(r.cells[0])
		// A caption that recurs is the last group of a sorted file.
		if !sums && (!captioned || r.cells[0] != "" && m.recurs(r, 0)) {
			break
		}
		if r.cells[0] != "" && slices.ContainsFunc(r.cells, isNumeric) {
			captions[r.cells[0]] = true
		}
		found = found || sums
		lines = slices.Insert(lines, 0, r.line)
	}
	if !found && (len(captions) < max(2, len(lines)-1) || !m.fewAnswers()) {
		return nil
	}
	return lines
}

func askAboutSummaries(lines ...int) error {
	return &Note{Lines: lines, Options: []string{"SkipLines", "KeepLines"}, Text: listLines(lines) +
		" may hold totals or means, and no respondent: set Options.SkipLines to leave that out, or Options.KeepLines to read it"}
}

// A tally sums up the sampled numbers of a column.
type tally struct {
	numbers                int
	sum, smallest, largest float64
	fractions              bool
}

func (t *tally) add(cell string) {
	x, ok := numberIn(cell)
	if !ok {
		return
	}
	if t.numbers == 0 {
		t.smallest, t.largest = x, x
	}
	t.numbers++
	t.sum, t.smallest, t.largest = t.sum+x, min(t.smallest, x), max(t.largest, x)
	t.fractions = t.fractions || x != math.Trunc(x)
}

// isSum reports whether x is large enough to be the column's sum.
func (t tally) isSum(x float64) bool {
	const rounding = 0.99
	return t.numbers > 2 && t.largest > 0 && x > 2*t.largest && x >= rounding*t.sum
}

// isCount reports whether x could count the column's numbers, and is far above them.
func (t tally) isCount(x float64) bool {
	return t.numbers > 2 && x > 2*t.largest && x >= float64(t.numbers)
}

// isMean reports whether x is a fraction among whole numbers.
func (t tally) isMean(x float64) bool { return t.numbers > 2 && !t.fractions && x != math.Trunc(x) }

// missingCode matches the large codes for no answer, such as 98 and 888.
var missingCode = regexp.MustCompile(`^(9+[5-9]|66+|77+|88+)$`)

func isSummaryWord(cell string) bool {
	cell = strings.TrimSuffix(cell, ":")
	if len(cell) > len("grand total") || !isWords(cell) { // spares ids and most answers the change of case
		return false
	}
	switch strings.ToLower(cell) {
	case "total", "totals", "grand total", "subtotal", "sum", "mean", "average", "median", "mode", "sd", "std",
		"min", "max", "minimum", "maximum", "count", "n",
		"gesamt", "summe", "mittelwert", "somme", "moyenne", "médiane", "suma", "promedio", "mediana", "totale", "totaal", "mediaan":
		return true
	}
	return false
}

func numberIn(cell string) (float64, bool) {
	if len(cell) == 1 && '0' <= cell[0] && cell[0] <= '9' { // as most cells are
		return float64(cell[0] - '0'), true
	}
	if !isNumeric(cell) {
		return 0, false
	}
	x, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return x, err == nil
}
