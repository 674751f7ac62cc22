package statfile

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Charset turns a file's bytes into text.
type Charset struct {
	decoder *encoding.Decoder
	scratch []byte
}

// NewCharset returns a Charset for one goroutine.
func NewCharset(e encoding.Encoding) *Charset { return &Charset{decoder: e.NewDecoder()} }

// Undeclared returns the Charset of undecoded texts that name no encoding:
// UTF-8 or Windows-1252, as package charset finds. It returns nil for ASCII.
func Undeclared(texts []string) (c *Charset, isUTF8 bool) {
	const enough = 1024 // the package looks no further
	var sample []byte
	for _, raw := range texts {
		if len(sample) < enough && !IsASCII(raw) {
			// Without a last character that the writer cut in half.
			_, whole, _ := unicode.UTF8.NewDecoder().Transform(make([]byte, utf8.UTFMax*len(raw)), []byte(raw), false)
			sample = append(append(sample, raw[:whole]...), ' ')
		}
	}
	if sample == nil {
		return nil, false
	}
	if _, name, _ := charset.DetermineEncoding(sample, ""); name == "utf-8" {
		return NewCharset(unicode.UTF8), true
	}
	return NewCharset(charmap.Windows1252), false
}

// IsASCII reports whether s needs no decoding, in either of the encodings of [Undeclared].
func IsASCII(s string) bool {
	var bits byte
	for i := range len(s) {
		bits |= s[i]
	}
	return bits < utf8.RuneSelf
}

// Text decodes a field without its padding. Writers cut text to a width in
// bytes, so a last character that is incomplete is dropped. Other bytes that
// the encoding does not have become U+FFFD.
func (c *Charset) Text(raw []byte) string {
	raw = Unpad(raw)
	if room := utf8.UTFMax * len(raw); len(c.scratch) < room {
		c.scratch = make([]byte, room)
	}
	c.decoder.Reset()
	// Told that more may follow, the decoder stops before an incomplete character.
	n, _, _ := c.decoder.Transform(c.scratch, raw, false)
	return string(c.scratch[:n])
}

// Unpad returns raw up to its first zero byte and without trailing spaces.
func Unpad(raw []byte) []byte {
	if end := bytes.IndexByte(raw, 0); end >= 0 {
		raw = raw[:end]
	}
	const blank = "                " // SPSS fields are often thousands of spaces wide
	for len(raw) >= len(blank) && string(raw[len(raw)-len(blank):]) == blank {
		raw = raw[:len(raw)-len(blank)]
	}
	return bytes.TrimRight(raw, " ")
}

// Texts is a text column: row i holds Values[Index[i]].
// Values may repeat, though seldom.
type Texts struct {
	Values []string
	Index  []uint32

	known map[string]uint32 // by undecoded bytes
}

// Add appends a row, and decodes raw only if it is new to the column.
func (t *Texts) Add(raw []byte, c *Charset) error {
	raw = Unpad(raw)
	if k, ok := t.known[string(raw)]; ok {
		t.Index = append(t.Index, k)
		return nil
	}
	text, err := c.Answer(raw)
	if err != nil {
		return err
	}
	key := text
	if key != string(raw) {
		key = string(raw)
	}
	if t.known == nil {
		t.known = map[string]uint32{}
	}
	t.known[key] = uint32(len(t.Values))
	t.Index = append(t.Index, uint32(len(t.Values)))
	t.Values = append(t.Values, text)
	return nil
}

// Answer is like [Charset.Text], but refuses bytes that the encoding does not
// have: replacing them could make two answers one.
func (c *Charset) Answer(raw []byte) (string, error) {
	const replacement = string(utf8.RuneError)
	text := c.Text(raw)
	if strings.Count(text, replacement) > bytes.Count(raw, []byte(replacement)) {
		return "", fmt.Errorf("%.40q, which is not text in the expected encoding; name the file's own in Options.Encoding", Unpad(raw))
	}
	return text, nil
}

// FailText records that the text in a row, counted from 0, could not be decoded.
func (s *Source) FailText(offset int64, variable string, row int, err error) {
	s.FailAt(offset, ErrEncoding, fmt.Sprintf("row %d of %s holds %v", row+1, variable, err))
}
