package stata

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/polarimeter-go/polarimeter/internal/statfile"
)

// readValueLabels reads the named sets of labels and hands them to the variables.
// Stata lets a variable name a set that does not exist: it then has no labels.
// A format without an end mark looks just the same when it is cut between two
// sets, so there the chosen variables that lack theirs are noted.
func (d *decoder) readValueLabels(chosen []int) {
	d.Part = "the value labels"
	d.tag("<value_labels>")
	sets := map[string][]statfile.Label{}
	var texts []*string
	for d.tagged && d.At("<lbl>") || !d.tagged && !d.AtPadding() {
		name, labels := d.readLabelSet()
		texts = texts[:0]
		for i := range labels {
			texts = append(texts, &labels[i].Text)
		}
		d.decodeLabels(texts)
		sets[name] = labels
		d.tag("</lbl>")
	}
	d.tag("</value_labels>")
	for k, f := range d.fields {
		if f.labelSet != "" && !d.Variables[k].IsText {
			d.Variables[k].Labels = sets[f.labelSet]
		}
	}
	for _, k := range chosen {
		if v := d.Variables[k]; v.Labels == nil && !v.IsText && d.fields[k].labelSet != "" && !d.tagged {
			d.AddNote("the file names value labels that it does not hold; Stata allows that, but the file may also be cut short", "", v.Name)
		}
	}
}

func (d *decoder) readLabelSet() (name string, labels []statfile.Label) {
	if d.format < withLongLabels {
		return d.readShortLabels()
	}
	size := d.Int32()
	name = string(statfile.Unpad(d.Bytes(d.nameSize)))
	d.Skip(3)
	at := d.Offset()
	labels, ok := d.parseLabels(d.Bytes(size))
	if !ok {
		d.FailAt(at, statfile.ErrMalformed, fmt.Sprintf("the value labels %q do not fit their table", name))
	}
	return name, labels
}

// readShortLabels reads a count, a name, codes of two bytes and labels of eight.
func (d *decoder) readShortLabels() (name string, labels []statfile.Label) {
	count := int(d.Uint(2))
	name = string(statfile.Unpad(d.Bytes(d.nameSize)))
	d.Skip(1)
	labels = []statfile.Label{}
	for k := 0; k < count && d.Err() == nil; k++ {
		labels = append(labels, statfile.Label{Code: statfile.Code{Number: float64(int16(d.Uint(2)))}})
	}
	for k := range labels {
		labels[k].Text = d.charset.Text(d.Bytes(8))
	}
	return name, labels
}

// parseLabels reads a table: a count, a length of text, an offset into the text
// for each label, a code for each label, and the text.
func (d *decoder) parseLabels(table []byte) ([]statfile.Label, bool) {
	if len(table) < 8 {
		return nil, false
	}
	count := int64(d.Order.Uint32(table))
	if 8+8*count > int64(len(table)) {
		return nil, false
	}
	offsets, codes, text := table[8:], table[8+4*count:], table[8+8*count:]
	labels := make([]statfile.Label, count)
	// Labels may share text, but a table that overlaps itself could stand for gigabytes.
	room := 4 * len(table)
	var undecoded string // saves an allocation for each label, if they are decoded later
	if d.undeclared {
		undecoded = string(text)
	}
	for k := range labels {
		at := d.Order.Uint32(offsets[4*k:])
		if int64(at) > int64(len(text)) {
			return nil, false
		}
		raw, _, _ := bytes.Cut(text[at:], []byte{0})
		if room -= len(raw); room < 0 {
			return nil, false
		}
		code := fromInteger(int32(d.Order.Uint32(codes[4*k:])), missingInt32)
		if d.format < withMissingTags {
			code = d.untagged(code, int32Type)
		}
		if labels[k].Code.Number = code; d.undeclared {
			labels[k].Text = strings.TrimRight(undecoded[at:][:len(raw)], " ")
		} else {
			labels[k].Text = d.charset.Text(raw)
		}
	}
	return labels, true
}
