package survey

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/polarimeter-go/polarimeter/internal/sheet"
)

// marks records how a column's numbers use the point and the comma.
type marks struct{ point, comma markUse }

type markUse struct {
	decimal bool // it has been seen where it cannot group thousands
	groups  bool // it has been seen to group them
	// The first cell in which it could do either.
	doubt string
	line  int
}

func (m *marks) merge(later *marks) {
	m.point.merge(later.point)
	m.comma.merge(later.comma)
}

func (u *markUse) merge(later markUse) {
	u.decimal, u.groups = u.decimal || later.decimal, u.groups || later.groups
	u.doubt, u.line = cmp.Or(u.doubt, later.doubt), cmp.Or(u.line, later.line)
}

// Numbers with their thousands grouped: before a decimal point, before a
// decimal comma, and by spaces or Swiss apostrophes.
var (
	groupedPoint = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$`)
	groupedComma = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$`)
	groupedSpace = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}([ ']\d{3})+([.,]\d*)?$`)
)

var thousandsSpaces = strings.NewReplacer(" ", "", "'", "")

// parseShort reads a whole number of a few digits and no padding, faster than strconv does.
func parseShort(s string) (n int, ok bool) {
	digits := strings.TrimPrefix(s, "-")
	if digits == "" || len(digits) > 9 || digits[0] == '0' && len(digits) > 1 {
		return 0, false
	}
	for i := range len(digits) {
		digit := digits[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = 10*n + int(digit)
	}
	if len(digits) < len(s) {
		n = -n
	}
	return n, true
}

// parseMeasurement is a short cut for a column of weights or the like. It reads
// a cell such as 0.8125 if parse would learn nothing from it.
func (c *csvColumn) parseMeasurement(s string) (float64, bool) {
	whole, rest := cutDigits(s)
	if whole == "" || rest == "" || !isDigits(rest[1:]) || c.asText {
		return 0, false
	}
	var use markUse
	switch {
	case rest[0] == '.' && c.mark != ',':
		use = c.point
	case rest[0] == ',' && c.mark != '.' && !c.isUndecided(s):
		use, s = c.comma, whole+"."+rest[1:]
	}
	if !use.decimal || len(rest) == len(".234") && use.line == 0 {
		return 0, false
	}
	c.seen |= traitOfDecimals(rest)
	x, err := strconv.ParseFloat(s, 64)
	return x, err == nil
}

// parse reads a cell as a number. Unless the user named the mark, a lone point
// or comma is taken as decimal, and noted for checkMarks.
func (c *csvColumn) parse(s string, line int) (float64, bool) {
	if c.strict && strings.ContainsRune(s, '.'+','-c.mark) { // the other mark
		return 0, false
	}
	x, ok := c.parseASCII(s, c.mark, line)
	if ok || c.strict {
		return x, ok
	}
	// Full-width digits, a typeset minus, or spaces between thousands.
	plain := strings.Replace(norm.NFKC.String(s), "−", "-", 1)
	if plain != "" && plain[0] <= '9' && groupedSpace.MatchString(plain) {
		plain, c.seen = thousandsSpaces.Replace(plain), c.seen|spacedCell
	}
	if plain == s {
		return 0, false
	}
	return c.parseASCII(plain, c.mark, line)
}

func (m *marks) parseASCII(s string, mark rune, line int) (float64, bool) {
	digits := s
	if s != "" && (s[0] == '-' || s[0] == '+') {
		digits = s[1:]
	}
	if digits == "" || digits[0] > '9' {
		return 0, false
	}
	point, comma := strings.IndexByte(digits, '.'), strings.IndexByte(digits, ',')
	at, use, plain := point, &m.point, s
	switch {
	case point < 0 && comma < 0:
		const exactDigits = 15 // a longer id would be rounded into its neighbors
		const phoneDigits = 10 // an id such as +4930123456 keeps its plus
		if (len(digits) > exactDigits || s[0] == '+' && len(digits) >= phoneDigits) && !strings.ContainsAny(digits, "eE") {
			return 0, false
		}
		return parseNumber(s)
	case mark == '.' && comma >= 0, mark == ',' && point >= 0, point >= 0 && comma >= 0:
		return m.parseGrouped(s, mark)
	case comma >= 0:
		at, use, plain = comma, &m.comma, strings.Replace(s, ",", ".", 1)
	}
	x, ok := parseNumber(plain)
	switch {
	case !ok:
		return m.parseGrouped(s, mark)
	case at == 0 || at > 3 || digits[0] == '0' || len(digits)-at != 4:
		use.decimal = true
	case use.line == 0:
		use.doubt, use.line = strings.Clone(s), line
	}
	return x, true
}

// parseGrouped reads a number such as 1,234.5 or 1.234.567.
func (m *marks) parseGrouped(s string, mark rune) (float64, bool) {
	switch {
	case mark != ',' && groupedPoint.MatchString(s):
		m.point.decimal, m.comma.groups = true, true
		return parseNumber(strings.ReplaceAll(s, ",", ""))
	case mark != '.' && groupedComma.MatchString(s):
		m.comma.decimal, m.point.groups = true, true
		return parseNumber(strings.Replace(strings.ReplaceAll(s, ".", ""), ",", ".", 1))
	}
	return 0, false
}

// checkMarks fails if a cell such as 1,234 was read as a fraction although
// neither its column nor the rest of the file shows that it is one.
func (l *csvLoader) checkMarks() error {
	if l.opts.DecimalMark != 0 || l.opts.Strict {
		return nil
	}
	var file marks
	for i := range l.all {
		file.merge(&l.all[i].marks)
	}
	// Semicolons come from places where the comma is decimal.
	commaIsUsual := !file.point.decimal && (file.comma.decimal || l.sheet.Delimiter == ';')
	pointIsUsual := !file.comma.decimal && (file.point.decimal || l.sheet.Delimiter != ';')
	for i := range l.all {
		m, name := &l.all[i].marks, l.columns[i].Name
		for _, use := range []markUse{m.point.unsettled(pointIsUsual), m.comma.unsettled(commaIsUsual)} {
			if use.line > 0 {
				return l.readError(&sheet.Note{Lines: []int{use.line}, Columns: []string{name}, Options: []string{"DecimalMark"}, Text: fmt.Sprintf(
					"in column %q, %s could be a fraction or a number in the thousands: "+
						"set Options.DecimalMark, or save the file without thousands separators", name, use.doubt)})
			}
		}
	}
	return nil
}

// unsettled returns u if its doubtful cell may not be a fraction, and
// otherwise the zero markUse.
func (u markUse) unsettled(isUsual bool) markUse {
	if !u.groups && (u.decimal || isUsual) {
		return markUse{}
	}
	return u
}
