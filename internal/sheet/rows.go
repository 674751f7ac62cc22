package sheet

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"
)

// A Receiver takes the respondents' rows. Its arguments are valid only during
// the call, and cells may be padded.
type Receiver interface {
	// Line takes a row without quotes that has Width cells, still joined.
	Line(text string, line int)
	// Cells takes any other row, as Width cells that are still in their quotes: see [Unquote].
	Cells(cells []string, line int)
}

// Rows passes a block's respondents to the receiver, and returns the lines of
// its other rows. Calls for different blocks may run at once.
func (s *Sheet) Rows(block Block, to Receiver) (skipped Skipped, err error) {
	// A copy would make as much garbage as the file is long.
	rows := newScanner(unsafe.String(unsafe.SliceData(block.Text), len(block.Text)), block.Line)
	guess := !s.opts.Strict && s.Origin != LongTable
	delimiter := string(s.Delimiter)
	var cells []string
	var passed []row // the last of the last block
	var summaries []int
	for rows.rest != "" {
		r := rows.next()
		if len(s.skip) > 0 && s.skip[r.line] {
			skipped.add(skippedByUser, r.line)
			continue
		}
		if !r.quoted && strings.Count(r.text, delimiter) == s.Width-1 && s.isOrdinary(r.text) {
			to.Line(r.text, r.line)
		} else {
			var ok bool
			if cells, ok = r.split(cells[:0], s.Delimiter); !ok {
				return skipped, &Error{Line: r.line, Cause: unpairedQuote}
			}
			if s.leavesOut(cells, r.line, &skipped) {
				continue
			}
			if cells, err = s.fit(cells, r.line); err != nil {
				return skipped, err
			}
			if guess && !s.keep[r.line] && s.margins.maySumUp(trimmed(cells[0])) && s.margins.sumsUp(newRecord(slices.Clone(cells), r.line)) {
				summaries = append(summaries, r.line)
			}
			to.Cells(cells, r.line)
		}
		if block.Last {
			if len(passed) == 2*lastRows {
				passed = slices.Delete(passed, 0, lastRows)
			}
			passed = append(passed, r)
		}
	}
	if guess {
		summaries = append(summaries, s.summariesAtEdges(block, passed[max(0, len(passed)-lastRows):])...)
	}
	if len(summaries) > 0 {
		slices.Sort(summaries)
		return skipped, askAboutSummaries(slices.Compact(summaries)...)
	}
	return skipped, nil
}

// lastRows are enough to compare the foot of a table with.
const lastRows = 40

// isOrdinary quickly tells most rows that need no closer look.
func (s *Sheet) isOrdinary(row string) bool {
	end := 0
	for end < len(row) && row[end] != s.Delimiter {
		end++
	}
	first, rest := row[:end], row[end:]
	if s.digitStarts || !startsWithDigit(first) { // spares most rows the look-ups
		first = trimmed(first)
		if s.startsHeading(first) || s.margins.maySumUp(first) {
			return false
		}
	}
	if s.Width == 1 {
		return first != "" && first != endOfFile
	}
	for i := range len(rest) {
		if c := rest[i]; '0' <= c && c <= 'z' && c != s.Delimiter {
			return true
		}
	}
	return false
}

// endOfFile is the mark with which old DOS programs end a file.
const endOfFile = "\x1a"

// leavesOut reports whether a row is no respondent, and notes why.
func (s *Sheet) leavesOut(cells []string, line int, skipped *Skipped) bool {
	first, alone := trimmed(cells[0]), !slices.ContainsFunc(cells[1:], isFilled)
	switch {
	case len(cells) == 1 && (first == endOfFile || first == "" && s.Width > 1): // no row at all
	case s.opts.Strict || s.keep[line]:
		return false
	case alone && first == "":
		skipped.add(blankRow, line)
	case alone && s.Width > 1 && s.margins.isRemark(first):
		skipped.add(remark, line)
	case s.repeatsHeading(cells):
		skipped.add(repeatedHeader, line)
	default:
		return false
	}
	return true
}

// fit returns a row's Width cells. It may lack unnamed cells, or have more that are empty.
func (s *Sheet) fit(cells []string, line int) ([]string, error) {
	var cause string
	switch named := func(c Column) bool { return !c.Unnamed }; {
	case s.reordersHeader(cells) && !s.keep[line]:
		cause = "the row is a second header, with the columns in another order: read the joined files apart, or give them one order"
	case len(cells) < s.Width && (s.opts.Strict || !s.keep[line] && slices.ContainsFunc(s.Columns[len(cells):], named)):
		cause = fmt.Sprintf("the row has %d of the header's %d cells: the file may be cut short; "+
			"fill the row with empty cells, or leave it out with Options.SkipLines", len(cells), s.Width)
	case len(cells) > s.Width && (s.opts.Strict || slices.ContainsFunc(cells[s.Width:], isFilled)):
		cause = fmt.Sprintf("the row has %d cells and the header %d: name every column, and put quotes around a cell that holds %q", len(cells), s.Width, s.Delimiter)
	}
	if cause != "" {
		return nil, &Error{Line: line, Cause: cause, Option: "SkipLines"}
	}
	for len(cells) < s.Width {
		cells = append(cells, "")
	}
	return cells[:s.Width], nil
}

// summariesAtEdges looks at the sheet's first row, and at the last of the rows
// that the last block passed on. Summaries there need no known caption.
func (s *Sheet) summariesAtEdges(block Block, passed []row) (lines []int) {
	sampled := s.margins.rows
	if len(sampled) > 0 && block.Line <= sampled[0].line && !s.keep[sampled[0].line] &&
		(s.margins.sumsUp(sampled[0]) || s.margins.mayBeMedians(sampled[0])) {
		lines = append(lines, sampled[0].line)
	}
	// Later rows can differ from the first, as later waves do, so both serve as the sample.
	var last []record
	var cells []string
	for _, r := range passed {
		cells, _ = r.split(cells[:0], s.Delimiter)
		last = append(last, newRecord(slices.Clone(cells[:min(len(cells), talliedColumns)]), r.line))
	}
	if len(last) == 0 {
		return lines
	}
	above := slices.DeleteFunc(slices.Clone(sampled), func(r record) bool { return r.line >= last[0].line })
	rows := append(above, last...)
	foot := last[max(0, len(last)-footRows(len(rows))):]
	foot = slices.DeleteFunc(slices.Clone(foot), func(r record) bool { return s.keep[r.line] })
	m := newMargins(s.header, rows)
	return append(lines, m.summariesAtFoot(foot)...)
}
