package survey

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/polarimeter-go/polarimeter/internal/names"
)

// matchTexts gives each text answer the code that has it as its label in another
// table, or else its first spelling. Ids, which never repeat, stay as they are.
func (m *merger) matchTexts() error {
	var spellings []string
	var codes []code
	for i, part := range m.parts {
		for _, k := range slices.SortedFunc(maps.Keys(part.labels), compareCodes) {
			if k.numeric && m.isAnswerIn(i, k) && !slices.Contains(codes, k) && len(codes) < maxNarrow {
				spellings, codes = append(spellings, bareLabel(part.labels[k], k.number)), append(codes, k)
			}
		}
	}
	inNumbers, inTexts := -1, -1
	for i, part := range m.parts {
		if part.wide != nil || len(part.listed) > MaxAnswers || part.checkFewAnswers(part.answers()) != nil {
			continue
		}
		texts := unique(filter(slices.Concat(part.listed, part.scale), code.isText))
		own := make([]string, len(texts))
		for j, k := range texts {
			own[j] = k.text
		}
		to := map[code]code{}
		for j, match := range names.Match(own, spellings) {
			switch {
			case match < 0:
				spellings, codes = append(spellings, own[j]), append(codes, texts[j])
			case codes[match] != texts[j] && !part.holds(codes[match]):
				to[texts[j]] = codes[match]
			}
		}
		m.respell(i, to)
		answers := filter(m.parts[i].answers(), func(k code) bool { return m.isAnswerIn(i, k) })
		switch {
		case len(answers) == 0 || len(part.listed) >= part.whole.filled:
		case !slices.ContainsFunc(answers, code.isText):
			inNumbers = i
		case !slices.ContainsFunc(answers, code.isNumber):
			inTexts = i
		}
	}
	if inNumbers >= 0 && inTexts >= 0 {
		return m.mismatch(inTexts, fmt.Sprintf("it holds the texts %s, and table %q the numbers %s: match them with Source.Recode",
			listCodes(m.parts[inTexts].answers()), m.names[inNumbers], listCodes(m.parts[inNumbers].answers())))
	}
	return nil
}

// checkPadding fails if two tables write one number with different leading zeros,
// as they do once a spreadsheet has saved one of them.
func (m *merger) checkPadding() error {
	isPadded := func(k code) bool { return formOf(k.text) == zeroPadded }
	widths := make([]int, len(m.parts)) // 0 without padding
	for i, part := range m.parts {
		first := slices.IndexFunc(part.listed, isPadded)
		if first >= 0 {
			widths[i] = len(part.listed[first].text)
		}
	}
	if slices.Min(widths) == slices.Max(widths) {
		return nil
	}
	widest := slices.Index(widths, slices.Max(widths))
	padded := map[string]code{}
	for _, k := range filter(m.parts[widest].texts(), isPadded) {
		padded[strings.TrimLeft(k.text, "0")] = k
	}
	for i, part := range m.parts {
		for _, k := range part.codes() {
			other, ok := padded[strings.TrimLeft(k.String(), "0")]
			if ok && !m.parts[widest].holds(k) {
				return m.mismatch(i, fmt.Sprintf("its %s and the %s of table %q are different codes: to match them, read all with the column in Options.Numbers",
					k, other, m.names[widest]))
			}
		}
	}
	return nil
}

// respell gives a table's codes other spellings. Labels and declarations move with their codes.
func (m *merger) respell(table int, to map[code]code) {
	if len(to) == 0 {
		return
	}
	spell := func(k code) code { return cmp.Or(to[k], k) }
	spellAll := func(codes []code) []code {
		spelled := slices.Clone(codes)
		for i, k := range codes {
			spelled[i] = spell(k)
		}
		return spelled
	}
	old := m.parts[table]
	var b builder
	b.addCells(&old.cells, spell)
	c := b.column(old.name)
	c.label, c.whole.filled, c.codebook = old.label, old.whole.filled, old.codebook
	c.scale, c.labels, c.declared = spellAll(old.scale), map[code]string{}, map[code]status{}
	for k, label := range old.labels {
		c.labels[spell(k)] = label
	}
	for k, s := range old.declared {
		c.declared[spell(k)] = s
	}
	m.parts[table], m.suspects[table] = c, spellAll(m.suspects[table])
}
