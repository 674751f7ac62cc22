package survey

import (
	"fmt"
	"slices"
	"strings"

	"github.com/polarimeter-go/polarimeter/internal/names"
	"github.com/polarimeter-go/polarimeter/internal/sheet"
)

// settle decides what the undecided cells are, merges spellings, and notes each guess.
func (c *csvColumn) settle(s *sheet.Sheet, readings *columnReadings) error {
	if c.asText {
		return nil
	}
	note := func(r reading, example string) {
		if !c.strict && (!c.asNumbers || r == mergedSpellings) {
			readings.add(r, c.name, example)
		}
	}
	if c.seen.has(undecidedCell) {
		if err := c.decideCells(s, note); err != nil {
			return err
		}
	}
	if c.mark == 0 && (c.comma.decimal || c.comma.line > 0) {
		note(decimalCommas, "")
	}
	if c.mark == 0 && (c.comma.groups || c.point.groups) {
		note(groupedThousands, "")
	}
	if c.seen.has(tenthCell) && c.seen.has(oneDecimalCell) {
		note(mergedTenths, "")
	}
	if c.seen.has(spacedCell) {
		note(spacedThousands, "")
	}
	// Among numbers, or bare among quoted texts as R writes it, NA can be nothing else.
	if c.seen.has(blankWordCell) && !(c.seen.has(quotedTextCell) && s.BareValues) && slices.ContainsFunc(c.listed, isWord) {
		note(blankWords, "")
	}
	if !c.strict && s.Origin != sheet.LongTable {
		c.mergeSpellings(note)
	}
	return nil
}

// isWord reports whether k is a text other than Stata's missing codes.
func isWord(k code) bool { return k.isText() && !isStataMissing(k.text) }

// decideCells turns the undecided cells into numbers, but for the forms
// that the column shows to be text.
func (c *csvColumn) decideCells(s *sheet.Sheet, note func(reading, string)) error {
	var undecided [cellForms][]string
	for _, k := range c.listed {
		if isWord(k) {
			form := formOf(k.text)
			// In a wide column padded cells are ids, and one example will do.
			if form != zeroPadded || c.wide == nil || c.asNumbers || len(undecided[form]) == 0 {
				undecided[form] = append(undecided[form], k.text)
			}
		}
	}
	words := undecided[plainForm]
	var isText [cellForms]bool
	isText[plainForm] = true
	if !c.asNumbers {
		if padded := undecided[zeroPadded]; len(padded) > 0 {
			isText[zeroPadded] = c.strict || c.holdsIDs(padded) || c.seen.has(quotedUndecidedCell) && s.BareValues && c.firstClash(padded) != ""
			if isText[zeroPadded] {
				note(paddedIDs, padded[0])
			} else {
				note(paddedNumbers, padded[0])
			}
		}
		isText[withExponent] = len(words) > 0 && c.holdsIDs(nil)
		var err error
		if isText[withFinalZero], err = c.holdsDottedCodes(s, undecided[withFinalZero], note); err != nil {
			return err
		}
		if isText[withComma], err = c.holdsLists(s, undecided[withComma], words, note); err != nil {
			return err
		}
	}
	changes := map[string]code{}
	for form, cells := range undecided {
		for i := 0; i < len(cells) && !isText[form]; i++ {
			scratch := csvColumn{cellRules: c.cellRules}
			if x, ok := scratch.parse(cells[i], 0); ok {
				changes[cells[i]] = numberCode(x)
			}
		}
	}
	if c.findText("NA") != 0 && !c.strict && !c.keepsNA(s, words, note) {
		changes["NA"] = blank
		c.seen = c.seen&^quotedTextCell | blankWordCell
	}
	c.replaceTexts(changes)
	return nil
}

// mostScaleAnswers is the length of a long scale: 0 to 10, and one more.
const mostScaleAnswers = 12

// holdsIDs tells ids from answers. Ids are long, or very many, or recur evenly:
// once each, or once a wave.
func (c *csvColumn) holdsIDs(padded []string) bool {
	idDigits := 4
	if strings.HasSuffix(names.Key(c.name), "id") {
		idDigits = 3
	}
	if c.wide != nil || slices.ContainsFunc(padded, func(s string) bool { return len(s) >= idDigits }) {
		return true
	}
	counts := c.counts()
	most := slices.Max(counts[1:])
	return most == 1 || len(c.listed) > mostScaleAnswers && 2*most*len(c.listed) <= 3*(len(c.narrow)-counts[0])
}

// counts returns how many rows of a narrow column have each index.
func (c *csvColumn) counts() (counts [256]int) {
	for _, index := range c.narrow {
		counts[index]++
	}
	return counts
}

// firstClash returns the first cell whose number a narrow column also holds in another spelling.
func (c *csvColumn) firstClash(cells []string) string {
	for i := 0; i < len(cells) && c.wide == nil; i++ {
		if x, ok := parseNumber(cells[i]); ok && slices.Contains(c.listed, numberCode(x)) {
			return cells[i]
		}
	}
	return ""
}

// holdsDottedCodes reports whether 1.10 is another code than 1.1. It is if it is
// quoted, unless the column's other answers are numbers with two decimals too.
// Without quotes it may be, if a group of codes reaches ten.
func (c *csvColumn) holdsDottedCodes(s *sheet.Sheet, cells []string, note func(reading, string)) (bool, error) {
	if len(cells) == 0 || c.wide != nil {
		return false, nil
	}
	unlike := func(k code) bool {
		_, decimals, _ := strings.Cut(k.String(), ".")
		return k.numeric && len(decimals) == 1 || isWord(k) && formOf(k.text) == plainForm && !meansNoAnswer(k.text)
	}
	if c.seen.has(quotedUndecidedCell) && s.BareValues && slices.ContainsFunc(c.listed, unlike) {
		note(dottedCodes, cells[0])
		return true, nil
	}
	tenths := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return !strings.HasSuffix(cell, ".10") })
	if clash := c.firstClash(tenths); clash != "" {
		return false, c.ask(s, fmt.Sprintf("%s and %s could be two codes or one number", clash[:len(clash)-1], clash))
	}
	return false, nil
}

// holdsLists reports whether pairs such as 1,2 are two choices. A longer list
// shows that they are. Otherwise they may be, if their second halves are mostly
// choices that also stand first or alone.
func (c *csvColumn) holdsLists(s *sheet.Sheet, pairs, words []string, note func(reading, string)) (bool, error) {
	if len(pairs) == 0 || c.seen.has(plainDecimalCell) {
		return false, nil
	}
	choices := map[string]bool{}
	for _, k := range c.listed {
		first, _, _ := strings.Cut(k.String(), ",")
		choices[first] = true
	}
	possible, ascending, known := true, true, 0
	for _, pair := range pairs {
		first, second, _ := strings.Cut(pair, ",")
		possible = possible && first != second && len(first) <= 2 && len(second) <= 2
		ascending = ascending && (len(first) < len(second) || len(first) == len(second) && first < second)
		if choices[second] {
			known++
		}
	}
	plausible := possible && 2*known >= len(pairs)
	switch {
	// Where commas separate cells, they are seldom decimal marks too.
	case slices.ContainsFunc(words, isLongList), s.Delimiter == ',' && (plausible || possible && ascending && !choices["0"]):
		note(listsOfChoices, pairs[0])
		c.comma = markUse{}
		return true, nil
	case plausible && ascending:
		return false, c.ask(s, pairs[0]+" could be two choices or a fraction")
	}
	return false, nil
}

func isLongList(s string) bool {
	return strings.Count(s, ",") > 1 && strings.Trim(s, ",0123456789") == "" && s[0] != ','
}

func (c *csvColumn) ask(s *sheet.Sheet, doubt string) error {
	return &sheet.Note{Lines: []int{s.HeaderLine}, Columns: []string{c.name}, Options: []string{"Text", "Numbers"},
		Text: fmt.Sprintf("in column %q, %s: name the column in Options.Text or in Options.Numbers", c.name, doubt)}
}

// keepsNA reports whether a quoted "NA" is a text. In a column of texts it is,
// if the file leaves other values bare or if it fits in, as Namibia does among
// the codes of countries. Unless both hold, it is still suspect when it is used.
func (c *csvColumn) keepsNA(s *sheet.Sheet, words []string, note func(reading, string)) bool {
	if c.asNumbers || len(words) < 2 || len(words) < len(filter(c.listed, func(k code) bool { return !isStataMissing(k.text) })) {
		return false
	}
	fitsIn := !slices.ContainsFunc(words, func(word string) bool { return len(word) != len("NA") || word != strings.ToUpper(word) })
	if fitsIn && s.BareValues {
		c.answers = []code{{text: "NA"}}
	}
	if fitsIn || s.BareValues {
		note(quotedNA, "")
	}
	return fitsIn || s.BareValues
}

// mergeSpellings makes one answer of texts that differ only in case or the
// like, under the commonest spelling. It leaves ids alone, since they may do so.
func (c *csvColumn) mergeSpellings(note func(reading, string)) {
	if c.texts.len < 2 || c.wide != nil || len(c.listed) == len(c.narrow) && len(c.listed) > mostScaleAnswers {
		return
	}
	texts := slices.SortedFunc(slices.Values(filter(c.listed, code.isText)), compareCodes)
	variants := map[string][]code{}
	for _, k := range texts {
		variants[names.Key(k.text)] = append(variants[names.Key(k.text)], k)
	}
	if len(variants) == len(texts) {
		return
	}
	counts := c.counts()
	changes := map[string]code{}
	for _, k := range texts {
		usual := slices.MaxFunc(variants[names.Key(k.text)], func(x, y code) int { return counts[c.findText(x.text)] - counts[c.findText(y.text)] })
		if usual != k {
			changes[k.text] = usual
			note(mergedSpellings, fmt.Sprintf("%.60q as %.60q", k.text, usual.text))
		}
	}
	c.replaceTexts(changes)
}

func (c *csvColumn) replaceTexts(changes map[string]code) {
	if len(changes) == 0 {
		return
	}
	change := func(k code) code {
		if changed, ok := changes[k.text]; ok {
			return changed
		}
		return k
	}
	var replaced builder
	if c.wide == nil {
		replaced.addCells(&c.cells, change)
		c.builder = replaced
		return
	}
	// Most wide cells are numbers, which can stay where they are.
	replaced.wide = []float64{box(0)}
	for _, k := range c.listed {
		replaced.add(change(k))
	}
	for row, x := range c.wide {
		if isBox(x) {
			c.wide[row] = replaced.wide[unbox(x)]
		}
	}
	replaced.wide = c.wide
	c.builder = replaced
}
