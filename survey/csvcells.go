package survey

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/polarimeter-go/polarimeter/internal/sheet"
)

// cellRules is what the options say about a column's cells.
type cellRules struct {
	name                      string
	mark                      rune // decimal, or 0 for either
	strict, asText, asNumbers bool
}

// A csvColumn is a column being read. A cell that only the whole column can
// explain, such as 007 or "1,2", is held as text until [csvColumn.settle].
type csvColumn struct {
	builder
	cellRules
	marks
	seen    cellTraits
	cache   *cellCache // used while the column is narrow
	pairs   [100]uint8 // likewise: the index of each cell of two digits that it has held
	answers []code     // that are no missing codes, although they look so
}

// cellTraits is a set of things that some cell of a column has shown.
type cellTraits uint16

const (
	undecidedCell cellTraits = 1 << iota
	quotedUndecidedCell
	paddedCell // such as 007, and listed
	quotedTextCell
	blankWordCell    // such as NA
	plainDecimalCell // such as 1,05 or 170,5, which is no list of choices
	spacedCell       // such as 1 234
	tenthCell        // such as 1001.10, read as a number
	oneDecimalCell   // such as 1001.1
)

// traitOfDecimals takes a number from its point on. Programs pad all numbers or none,
// so a column with both traits may hold ids, such as a household's first and tenth member.
func traitOfDecimals(decimals string) cellTraits {
	switch {
	case decimals == ".10":
		return tenthCell
	case len(decimals) == 2 && decimals[0] == '.':
		return oneDecimalCell
	}
	return 0
}

func (t cellTraits) has(trait cellTraits) bool { return t&trait != 0 }

func (l *csvLoader) newColumns() []csvColumn {
	columns := make([]csvColumn, len(l.rules))
	for i, rules := range l.rules {
		columns[i].cellRules = rules
	}
	return columns
}

// take moves the rows of part to the end of c, with room for the expected rows.
func (c *csvColumn) take(part *csvColumn, expected int) {
	c.grow(expected)
	if isIDs := part.wide != nil && 2*part.texts.len > part.len(); isIDs && c.len() == 0 {
		c.listed = make([]code, 0, expected)
	}
	if part.wide == nil {
		if c.len() == 0 { // if no more codes come, the rows then need no sorting
			c.narrowIndexes(slices.SortedFunc(slices.Values(part.listed), compareCodes))
		}
		c.addMapped(&part.cells, part.listed, func(k code) code { return k })
	} else {
		c.takeWide(&part.cells)
	}
	c.marks.merge(&part.marks)
	c.seen |= part.seen
	if part.wide == nil {
		part.narrow = part.narrow[:0]
	} else {
		part.wide, part.listed = part.wide[:0], part.listed[:0]
		part.texts.reset()
	}
}

// takeWide appends wide cells, of which only the boxes change.
func (c *csvColumn) takeWide(part *cells) {
	if c.wide == nil {
		c.widen()
	}
	for _, x := range part.wide {
		if isBox(x) {
			c.add(part.codeAt(unbox(x)))
		} else {
			c.wide = append(c.wide, x)
		}
	}
}

// A csvPart is one worker's columns for the block in hand.
type csvPart struct {
	sheet   *sheet.Sheet
	columns []csvColumn
	places  []csvPlace // in the order of a row's cells
	skipped sheet.Skipped
	rows    int
	line    int
	notUTF8 int // the first such line, or 0
}

type csvPlace struct {
	column  *csvColumn
	index   int // of its cell in a row
	skipped int // cells between it and the place before
}

func newCSVPart(l *csvLoader) *csvPart {
	p := &csvPart{sheet: l.sheet, columns: l.newColumns()}
	for i, c := range l.columns {
		p.places = append(p.places, csvPlace{column: &p.columns[i], index: c.Index})
	}
	slices.SortFunc(p.places, func(a, b csvPlace) int { return a.index - b.index })
	next := 0
	for i, place := range p.places {
		p.places[i].skipped, next = place.index-next, place.index+1
	}
	return p
}

func (p *csvPart) parse(block sheet.Block) (err error) {
	p.rows = 0
	p.skipped, err = p.sheet.Rows(block, p)
	if p.notUTF8 > 0 {
		return &sheet.Error{Line: p.notUTF8, Cause: sheet.NotUTF8, Option: "Encoding"}
	}
	return err
}

// Line implements sheet.Receiver.
func (p *csvPart) Line(text string, line int) {
	p.rows, p.line = p.rows+1, line
	delimiter := p.sheet.Delimiter
	start := 0
	for _, place := range p.places {
		c := place.column
		if place.skipped > 0 {
			start = skipCells(text, start, place.skipped, delimiter)
		}
		// Most cells are one digit that the column has held before.
		if start+1 < len(text) && text[start+1] == delimiter {
			if digit := text[start] - '0'; digit <= 9 && len(c.narrow) < cap(c.narrow) {
				if index := c.small[digit+(-smallest)]; index != 0 {
					c.narrow = append(c.narrow, index)
					start += 2
					continue
				}
			}
		}
		// Most others are two digits.
		if start+2 < len(text) && text[start+2] == delimiter && len(c.narrow) < cap(c.narrow) {
			if tens, ones := text[start]-'0', text[start+1]-'0'; tens <= 9 && ones <= 9 {
				if index := c.pairs[10*tens+ones]; index != 0 {
					c.narrow = append(c.narrow, index)
				} else {
					p.addPair(c, text[start:start+2], 10*tens+ones)
				}
				start += 3
				continue
			}
		}
		end := cellEnd(text, start, delimiter)
		p.addCell(c, text[start:end])
		start = end + 1
	}
}

// addPair appends a cell of two digits, and remembers its index.
func (p *csvPart) addPair(c *csvColumn, raw string, number byte) {
	p.addCell(c, raw)
	if c.wide == nil {
		c.pairs[number] = c.narrow[len(c.narrow)-1]
	}
}

// cellEnd looks at a few bytes itself, since a search pays only for long cells.
func cellEnd(text string, start int, delimiter byte) int {
	const few = 4
	end := start
	for ; end < min(start+few, len(text)); end++ {
		if text[end] == delimiter {
			return end
		}
	}
	if i := strings.IndexByte(text[end:], delimiter); i >= 0 {
		return end + i
	}
	return len(text)
}

// skipCells returns the start of the cell that is n cells after the one at start.
func skipCells(text string, start, n int, delimiter byte) int {
	// No more than n-1 cells can end within n-1 bytes.
	for n > 16 {
		window := text[start : start+n-1]
		start, n = start+len(window), n-strings.Count(window, string(delimiter))
	}
	for ; n > 0; start++ {
		if text[start] == delimiter {
			n--
		}
	}
	return start
}

// Cells implements sheet.Receiver.
func (p *csvPart) Cells(cells []string, line int) {
	p.rows, p.line = p.rows+1, line
	for _, place := range p.places {
		p.addCell(place.column, cells[place.index])
	}
}

func (p *csvPart) addCell(c *csvColumn, raw string) {
	if raw == "" {
		c.addBlank()
		return
	}
	whole, hasPoint := strings.CutSuffix(raw, ".0") // as pandas writes a column with gaps
	if n, ok := parseShort(whole); ok && !c.asText && !(hasPoint && c.strict) {
		c.addNumber(float64(n))
		c.point.decimal = c.point.decimal || hasPoint
		return
	}
	if c.wide != nil {
		if c.addPadded(raw) {
			return
		}
		if x, ok := c.parseMeasurement(raw); ok {
			c.addNumber(x)
			return
		}
	} else if c.cache != nil {
		if slot := c.cache.slotOf(raw); c.cache.cells[slot] != "" {
			c.narrow = append(c.narrow, c.cache.indexes[slot])
			return
		}
	}
	if !c.addNew(raw, p.line) {
		p.notUTF8 = cmp.Or(p.notUTF8, p.line)
	} else if c.wide == nil {
		if c.cache == nil {
			c.cache = new(cellCache)
		}
		c.cache.add(raw, c.narrow[len(c.narrow)-1])
	}
}

// addPadded appends an id such as 007 to wide cells, if it need not be listed.
func (c *csvColumn) addPadded(s string) bool {
	x, ok := packPadded(s)
	if ok = ok && c.seen.has(paddedCell); ok {
		c.wide = append(c.wide, x)
	}
	return ok
}

// A cellCache holds the indexes of a column's first few cells as the file has
// them. An item's answers fit in it, and are found in half the time that a map takes.
type cellCache struct {
	cells   [64]string
	indexes [64]uint8
	filled  int
}

// slotOf returns the slot that holds a cell, or else an empty one.
func (c *cellCache) slotOf(cell string) uint32 {
	n := uint32(len(cell))
	slot := (n | uint32(cell[n/4])<<8 | uint32(cell[n/2])<<16 | uint32(cell[n*3/4])<<24) * 0x9e3779b1 >> 26
	for c.cells[slot] != cell && c.cells[slot] != "" {
		slot = (slot + 1) % uint32(len(c.cells))
	}
	return slot
}

func (c *cellCache) add(cell string, index uint8) {
	if c.filled < len(c.cells)/2 {
		slot := c.slotOf(cell)
		c.cells[slot], c.indexes[slot] = strings.Clone(cell), index
		c.filled++
	}
}

// addNew interprets a cell and appends it, unless it is not UTF-8.
func (c *csvColumn) addNew(raw string, line int) (ok bool) {
	s, quoted := sheet.Unquote(raw)
	if !c.strict {
		s = strings.TrimSpace(s)
	}
	switch {
	case s == "" || c.asText:
	case quoted && s == "NA" && !c.strict, c.isUndecided(s):
		c.seen |= undecidedCell
		if quoted {
			c.seen |= quotedUndecidedCell
		}
		switch {
		case c.wide != nil && c.addPadded(s):
			return true
		case !isDigits(s):
			c.parse(s, line) // for what it shows of the decimal mark
		case !c.asNumbers:
			c.seen |= paddedCell
		}
		index := c.findText(s)
		if index == 0 {
			index = c.listText(strings.Clone(s))
		}
		c.addIndex(index)
		return true
	case !c.strict && sheet.IsBlank(s):
		s, c.seen = "", c.seen|blankWordCell
	case c.findText(s) == 0:
		if x, isNumber := c.parse(s, line); isNumber {
			_, decimals := cutDigits(s)
			c.seen |= traitOfDecimals(decimals)
			c.addNumber(x)
			return true
		}
		fallthrough
	default:
		if quoted {
			c.seen |= quotedTextCell
		}
	}
	if !utf8.ValidString(s) {
		return false
	}
	c.addText(s)
	return true
}
