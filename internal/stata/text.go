package stata

import (
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/polarimeter-go/polarimeter/internal/statfile"
)

// Old formats name no encoding. Stata 14 and other programs write UTF-8 in them,
// and a file that passed through several can hold both that and Windows-1252.
// So text is first read undecoded, and then decoded in groups: the variables'
// names and labels, each column's cells, and each set of value labels.

func (d *decoder) setCharset(named encoding.Encoding) {
	switch {
	case named != nil:
	case d.format >= withUTF8:
		named = unicode.UTF8
	default:
		named, d.undeclared = encoding.Nop, true
	}
	d.charset = statfile.NewCharset(named)
}

// charsetOf returns the Charset of a group of texts, or nil if they need no decoding.
func (d *decoder) charsetOf(texts []string) *statfile.Charset {
	if !d.undeclared || d.Err() != nil {
		return nil
	}
	charset, isUTF8 := statfile.Undeclared(texts)
	if isUTF8 {
		d.AddNote("the file's format names no encoding, and some of its text was read as UTF-8; to overrule that, set Options.Encoding", "Encoding")
	}
	return charset
}

// decodeLabels decodes a group of names or labels in place.
func (d *decoder) decodeLabels(labels []*string) {
	labels = slices.DeleteFunc(labels, func(label *string) bool { return !d.undeclared || statfile.IsASCII(*label) })
	texts := make([]string, len(labels))
	for i, label := range labels {
		texts[i] = *label
	}
	if charset := d.charsetOf(texts); charset != nil {
		for _, label := range labels {
			*label = charset.Text([]byte(*label))
		}
	}
}

func (d *decoder) decodeVariables() {
	var labels []*string
	for k := range d.Variables {
		labels = append(labels, &d.Variables[k].Name, &d.Variables[k].Label)
	}
	d.decodeLabels(labels)
}

func (d *decoder) decodeCells(chosen []int) {
	for position, column := range d.Texts {
		charset := d.charsetOf(column.Values)
		for i := 0; i < len(column.Values) && charset != nil; i++ {
			var err error
			if column.Values[i], err = charset.Answer([]byte(column.Values[i])); err != nil {
				d.FailText(d.Offset(), d.Variables[chosen[position]].Name, slices.Index(column.Index, uint32(i)), err)
				return
			}
		}
	}
}
