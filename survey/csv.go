package survey

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"

	"github.com/polarimeter-go/polarimeter/internal/parallel"
	"github.com/polarimeter-go/polarimeter/internal/sheet"
)

// ReadCSV reads delimited text with a header row, as people save it.
//
// The delimiter may be a comma, a semicolon, a tab or a bar. Titles, blank rows,
// remarks and R's column of row names are skipped. A row of questions below the
// names, as Qualtrics and SurveyMonkey write, becomes the columns' labels.
// Cells are trimmed; an empty one, NA and "." are no answer; 1, 1.0 and 1,0 are
// one code; and texts that differ only in case are one answer. Ids such as 0001
// stay as they are written.
//
// [Table.Warnings] has a [*ReadNote] for each kind of thing that was skipped or
// reinterpreted, with the option that overrules it. Where two readings are
// plausible, as for a row that could be totals or a respondent, the ReadNote
// comes as an error instead. Options.Strict turns all guessing off.
//
// An error in the file is a [*ReadError] with the line and the cause.
// The limits are 100,000,000 rows, 200,000 columns and 16 MiB a row.
func ReadCSV(r io.Reader, opts *Options) (*Table, error) {
	l, err := newCSVLoader(r, opts)
	if err != nil {
		return nil, err
	}
	if err := l.checkNames(); err != nil {
		return nil, err
	}
	const mostWorkers = 8 // more would wait for the reading
	workers := min(runtime.GOMAXPROCS(0), mostWorkers)
	// The loader keeps the error that is first in the file.
	_ = parallel.Pool{Workers: workers}.Run(context.Background(), workers, func(int) error { l.work(); return nil })
	if l.err != nil {
		return nil, l.err
	}
	return l.table()
}

// table ends the reading.
func (l *csvLoader) table() (*Table, error) {
	var readings columnReadings
	for i := range l.all {
		if err := l.all[i].settle(l.sheet, &readings); err != nil {
			return nil, l.readError(err)
		}
	}
	if err := l.checkMarks(); err != nil {
		return nil, err
	}
	var columns []*Column
	for i, c := range l.columns {
		b := &l.all[i]
		isEmpty := b.wide == nil && len(b.listed) == 0
		if c.Unnamed && isEmpty && len(l.opts.Columns) == 0 && !l.opts.Strict {
			continue
		}
		column := b.fileColumn(Variable{Name: c.Name, Label: c.Label})
		column.declare(b.answers, kept)
		column.whole.packsIDs = b.seen.has(paddedCell)
		columns = append(columns, column)
	}
	shareRows(columns)
	shareEvidence(columns, nil)
	table, err := New(columns...)
	if err != nil {
		return nil, err
	}
	for _, note := range slices.Concat(l.notes, l.skipped.Notes(), readings.notes()) {
		table.notes = append(table.notes, (*ReadNote)(&note))
	}
	return table, nil
}

func csvVariables(r io.Reader, opts *Options) ([]Variable, error) {
	l, err := newCSVLoader(r, opts)
	if err != nil {
		return nil, err
	}
	var variables []Variable
	for _, c := range l.columns {
		variables = append(variables, Variable{Name: c.Name, Label: c.Label})
	}
	return variables, nil
}

// A csvLoader has workers parse blocks of rows at the same time, and joins
// their results in the file's order.
type csvLoader struct {
	opts    Options
	sheet   *sheet.Sheet
	columns []sheet.Column // to read
	rules   []cellRules    // for each of them
	size    int64          // of the file, or 0
	notes   []sheet.Note

	reading  sync.Mutex
	previous chan bool // gets whether all went well, once the last block taken is joined
	stopped  bool

	// These belong to the worker whose turn it is.
	all     []csvColumn
	skipped sheet.Skipped
	rows    int
	line    int // how far the joined blocks reach
	err     error
}

func (l *csvLoader) readError(err error) error {
	if question, ok := errors.AsType[*sheet.Note](err); ok {
		return &ReadError{Line: question.Lines[0], Err: fmt.Errorf("%w: %w", ErrFormat, (*ReadNote)(question))}
	}
	bad, ok := errors.AsType[*sheet.Error](err)
	switch {
	case !ok:
		return &ReadError{Line: l.line, Err: err}
	case bad.Option != "":
		return l.readError(&sheet.Note{Text: bad.Cause, Lines: []int{bad.Line}, Options: []string{bad.Option}})
	case bad.TooLarge:
		return &ReadError{Line: bad.Line, Err: fmt.Errorf("%w: %s", ErrLimit, bad.Cause)}
	}
	return &ReadError{Line: bad.Line, Err: fmt.Errorf("%w: %s", ErrFormat, bad.Cause)}
}

// work takes, parses and joins blocks until the file ends or a block fails.
func (l *csvLoader) work() {
	var part *csvPart
	var block sheet.Block
	for ok := true; ok; {
		l.reading.Lock()
		if l.stopped {
			l.reading.Unlock()
			return
		}
		var err error
		block, err = l.sheet.Next(block.Text)
		turn, done := l.previous, make(chan bool, 1)
		l.previous, l.stopped = done, err != nil
		l.reading.Unlock()

		if err == nil {
			if part == nil {
				part = newCSVPart(l)
			}
			err = part.parse(block)
		}
		ok = <-turn
		if ok {
			if l.all == nil {
				l.all = l.newColumns()
			}
			if err == nil {
				err = l.join(part, block)
			}
			ok = err == nil
			if !ok && err != io.EOF {
				l.err = l.readError(err)
			}
		}
		done <- ok
	}
}

func (l *csvLoader) join(part *csvPart, block sheet.Block) error {
	if l.rows+part.rows > maxRows {
		return &sheet.Error{Line: block.Line, TooLarge: true, Cause: fmt.Sprintf("a table may have at most %d rows", maxRows)}
	}
	expected := 0
	if l.rows == 0 {
		const slack, mostCells = 1.05, 1 << 28
		estimate := slack * float64(part.rows) * float64(l.size) / float64(len(block.Text))
		expected = int(min(estimate, float64(l.size)/float64(l.sheet.Width), mostCells/float64(max(len(l.all), 8))))
	}
	for i := range l.all {
		l.all[i].take(&part.columns[i], expected)
	}
	l.skipped.Append(part.skipped)
	l.rows, l.line = l.rows+part.rows, max(l.line, part.line)
	return nil
}
