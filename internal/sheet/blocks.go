package sheet

import (
	"bytes"
	"fmt"
	"io"
	"slices"
)

// A Block is whole rows of text.
type Block struct {
	Text []byte
	Line int  // of its first byte
	Last bool // it ends the sheet
}

// A cutter cuts a stream into blocks at line ends outside quotes.
type cutter struct {
	r      io.Reader
	limits Limits
	size   int    // of a block, roughly
	rest   []byte // read, but not yet handed out
	line   int    // of rest's first byte
	ended  bool
}

const blockSize = 256 << 10

var newline, quote = []byte{'\n'}, []byte{'"'}

// next returns the next block, in buf's memory if that suffices, or io.EOF.
func (c *cutter) next(buf []byte) (Block, error) {
	buf = append(buf[:0], c.rest...)
	for {
		var err error
		if buf, err = c.fill(buf); err != nil {
			return Block{}, err
		}
		end := len(buf)
		if !c.ended {
			// Some rows are held back, so that the last block has enough to compare its last ones with.
			end = lastRowEnd(buf[:len(buf)-c.size/8])
		} else if end == 0 {
			return Block{}, io.EOF
		}
		if end > 0 {
			block := Block{Text: buf[:end], Line: c.line, Last: c.ended}
			c.rest = append(c.rest[:0], buf[end:]...)
			c.line += bytes.Count(block.Text, newline)
			return block, nil
		}
		if err := c.checkRow(buf[:len(buf)-c.size/8]); err != nil {
			return Block{}, err
		}
	}
}

// skipTo drops the lines above a line, whatever they hold.
func (c *cutter) skipTo(line int) (err error) {
	for c.line < line {
		_, after, found := bytes.Cut(c.rest, newline)
		switch {
		case found:
			c.rest = after
			c.line++
		case c.ended:
			c.rest = nil
			return nil
		case len(c.rest) > c.limits.RowBytes:
			return c.checkRow(c.rest)
		default:
			if c.rest, err = c.fill(c.rest); err != nil {
				return err
			}
		}
	}
	return nil
}

// fill appends a block's worth of input, or doubles a long row.
func (c *cutter) fill(buf []byte) ([]byte, error) {
	start := len(buf)
	end := start + max(c.size, min(start, c.limits.RowBytes+1-start))
	// Not io.ReadFull, which would take a cut-off gzip stream for a clean end.
	for idle := 0; len(buf) < end && !c.ended; {
		if len(buf) == cap(buf) { // a small file is spared a whole block of memory
			buf = slices.Grow(buf, min(end-len(buf), max(c.size/8, 7*len(buf))))
		}
		n, err := c.r.Read(buf[len(buf):min(end, cap(buf))])
		buf, c.ended = buf[:len(buf)+n], err == io.EOF
		if idle++; n > 0 {
			idle = 0
		} else if err == nil && idle == 100 {
			err = io.ErrNoProgress
		}
		if err != nil && !c.ended {
			return nil, err
		}
	}
	endLines(buf[max(start-1, 0):])
	return buf, nil
}

// endLines turns into a line feed each carriage return that lacks one, as in
// Excel's "CSV (Macintosh)". The last byte waits for what follows it.
func endLines(text []byte) {
	for {
		i := bytes.IndexByte(text, '\r')
		if i < 0 || i == len(text)-1 {
			return
		}
		if text[i+1] != '\n' {
			text[i] = '\n'
		}
		text = text[i+1:]
	}
}

// lastRowEnd returns the length of the whole rows in text, by the rule of [scanner.next].
func lastRowEnd(text []byte) int {
	quotes := bytes.Count(text, quote)
	for {
		i := bytes.LastIndexByte(text, '\n')
		if i < 0 {
			return 0
		}
		if quotes -= bytes.Count(text[i:], quote); quotes%2 == 0 {
			return i + 1
		}
		text = text[:i]
	}
}

// checkRow refuses the start of a row that is already past the limits.
func (c *cutter) checkRow(row []byte) error {
	tooWide := slices.ContainsFunc(delimiters, func(d byte) bool { return bytes.Count(row, []byte{d}) > c.limits.Columns })
	switch {
	case !tooWide && len(row) <= c.limits.RowBytes:
		return nil
	case bytes.Contains(row, newline):
		return &Error{Line: c.line, Cause: unpairedQuote}
	case tooWide:
		return c.limits.tooWide(c.line)
	}
	return &Error{Line: c.line, TooLarge: true, Cause: fmt.Sprintf("a row may have at most %d bytes", c.limits.RowBytes)}
}

func (l Limits) tooWide(line int) error {
	return &Error{Line: line, TooLarge: true, Cause: fmt.Sprintf("a row may have at most %d cells", l.Columns)}
}

// head returns the first blocks as one: enough rows to tell the layout.
func (c *cutter) head() (Block, error) {
	const enoughLines, enoughBytes = 64, 2 << 20
	head := Block{Line: c.line}
	for c.line-head.Line < enoughLines && len(head.Text) < enoughBytes {
		block, err := c.next(nil)
		if err == io.EOF {
			break
		}
		if err != nil {
			return Block{}, err
		}
		head.Text, head.Last = append(head.Text, block.Text...), block.Last
		if bytes.IndexByte(block.Text, 0) >= 0 {
			break
		}
	}
	// A block of a wide file needs enough rows to repay the work on each column.
	c.size = min(max(c.size, len(head.Text)/(c.line-head.Line+1)*256), 4<<20)
	return head, nil
}
