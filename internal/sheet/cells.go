package sheet

import (
	"slices"
	"strings"
	"unicode"
)

const unpairedQuote = `a quote (") is out of place or never closed: put the whole cell in quotes, and double each quote within it`

// A row is the text of one row, without its line end.
type row struct {
	text   string
	line   int
	quoted bool // it holds a quote
}

// A scanner cuts text into rows.
type scanner struct {
	rest      string
	line      int // of rest's first byte
	hasQuotes bool
}

func newScanner(text string, line int) scanner {
	return scanner{text, line, strings.Contains(text, `"`)}
}

// next returns the next row. Quotes come in pairs, so a line end is outside
// them when an even number precede it.
func (s *scanner) next() row {
	r := row{line: s.line}
	end, quotes := 0, 0
	for more := true; more; more = quotes%2 == 1 && end < len(s.rest) {
		line := s.rest[end:]
		if i := strings.IndexByte(line, '\n'); i >= 0 {
			line = line[:i]
		}
		if s.hasQuotes {
			quotes += strings.Count(line, `"`)
		}
		end += len(line) + 1
		s.line++
	}
	r.text, r.quoted = strings.TrimSuffix(s.rest[:end-1], "\r"), quotes > 0
	s.rest = s.rest[min(end, len(s.rest)):]
	return r
}

// split appends the row's cells, still in their quotes, and fails if a quote is
// out of place. It follows encoding/csv, but copies nothing, and allows spaces
// around a quoted cell.
func (r row) split(cells []string, delimiter byte) (_ []string, ok bool) {
	text := r.text
	for start := 0; ; {
		end := start
		for end < len(text) && text[end] != delimiter && text[end] != '"' {
			end++
		}
		if end < len(text) && text[end] == '"' {
			if end > start && isFilled(text[start:end]) {
				return cells, false
			}
			for start = end; end < len(text) && text[end] == '"'; { // a doubled quote closes and opens again
				inner := strings.IndexByte(text[end+1:], '"')
				if inner < 0 {
					return cells, false
				}
				end += inner + 2
			}
			cells = append(cells, text[start:end])
			for ; end < len(text) && text[end] != delimiter; end++ {
				if text[end] != ' ' {
					return cells, false
				}
			}
		} else {
			cells = append(cells, text[start:end])
		}
		if end == len(text) {
			return cells, true
		}
		start = end + 1
	}
}

// Unquote returns the text of a cell, and whether it was in quotes.
func Unquote(cell string) (text string, quoted bool) {
	if cell == "" || cell[0] != '"' {
		return cell, false
	}
	if text = cell[1 : len(cell)-1]; strings.IndexByte(text, '"') >= 0 {
		text = strings.ReplaceAll(text, `""`, `"`)
	}
	if strings.IndexByte(text, '\r') >= 0 {
		text = strings.ReplaceAll(text, "\r\n", "\n")
	}
	return text, true
}

// trimmed returns the text of a cell without padding. Files that are joined end
// to end each bring their byte-order mark.
func trimmed(cell string) string {
	if len(cell) == 1 && cell[0] > '"' { // as most cells are
		return cell
	}
	text, _ := Unquote(cell)
	return strings.TrimPrefix(strings.TrimSpace(text), "\ufeff")
}

func isFilled(cell string) bool { return trimmed(cell) != "" }

// IsBlank reports whether a trimmed cell is one of the ways in which programs
// write that there is no value.
func IsBlank(cell string) bool {
	switch cell {
	case "", "NA", ".", ",", "NaN", "nan", "<NA>", "#N/A", "#NULL!", "NULL", "null", `\N`:
		return true
	}
	return false
}

// isNumeric reports whether a cell has digits and nothing but a number's punctuation.
func isNumeric(cell string) bool {
	hasDigit := false
	for _, c := range []byte(cell) {
		switch {
		case '0' <= c && c <= '9':
			hasDigit = true
		case c != '+' && c != '-' && c != '.' && c != ',':
			return false
		}
	}
	return hasDigit
}

// isWords reports whether a cell has only letters and spaces, unlike an id or a date.
func isWords(cell string) bool {
	return cell != "" && !strings.ContainsFunc(cell, func(r rune) bool { return r != ' ' && !unicode.IsLetter(r) })
}

func isPhrase(cell string) bool { return strings.Count(cell, " ") >= 3 || isQuestion(cell) }

func isQuestion(cell string) bool { return strings.HasSuffix(cell, "?") && strings.Contains(cell, " ") }

func isIDName(name string) bool { return strings.HasSuffix(strings.ToLower(name), "id") }

// A column is the sampled cells of one column that hold an answer.
type column []string

func columnOf(records []record, j int) column {
	cells := make(column, 0, len(records))
	for _, r := range records {
		if !IsBlank(r.cell(j)) {
			cells = append(cells, r.cell(j))
		}
	}
	return cells
}

func (c column) holds(cell string) bool {
	return slices.ContainsFunc(c, func(other string) bool { return strings.EqualFold(other, cell) })
}

func (c column) distinct() int {
	seen := make(map[string]bool, len(c))
	for _, cell := range c {
		seen[cell] = true
	}
	return len(seen)
}

func (c column) allDistinct() bool { return c.distinct() == len(c) }

// repeats reports whether the column holds a few answers many times.
func (c column) repeats() bool { return len(c) > 0 && 3*c.distinct() <= 2*len(c) }

// isNumbers reports whether at least nine cells in ten are numbers.
func (c column) isNumbers() bool {
	numbers := 0
	for _, cell := range c {
		numbers += count(isNumeric(cell))
	}
	return numbers > 0 && 10*numbers >= 9*len(c)
}

// holdsIDsLike reports whether a cell differs from each of the column's
// distinct texts only in its last digits, as R_1 does from R_2 and R_30.
func (c column) holdsIDsLike(cell string) bool {
	stem := func(id string) string { return strings.TrimRight(id, "0123456789") }
	own := stem(cell)
	return len(c) > 1 && own != cell && own != "" && !isNumeric(cell) &&
		!slices.ContainsFunc(c, func(id string) bool { return stem(id) != own }) && c.allDistinct()
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}
