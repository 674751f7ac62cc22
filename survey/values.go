package survey

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Values returns the named column as a covariate, with NaN for no answer.
// Answers that were given an order become their ranks, from 1. It fails with a
// [*SuspectError] if the column may hold undeclared missing codes, with
// [ErrUnordered] for texts without an order, and for an infinite value.
func (t *Table) Values(name string) ([]float64, error) {
	c, err := t.inUse(name)
	if err != nil {
		return nil, err
	}
	return c.values()
}

func (c *Column) values() ([]float64, error) {
	if err := c.checkOrdered(); err != nil {
		return nil, err
	}
	var values []float64
	if c.ranked {
		ranks := rank(c.scale)
		values = mapCells(&c.cells, func(k code) float64 {
			if r := ranks[k]; r > 0 {
				return float64(r)
			}
			return math.NaN()
		})
	} else {
		values = c.numbers()
	}
	for row, x := range values {
		if math.IsInf(x, 0) {
			return nil, fmt.Errorf("survey: column %q, row %d: the value is %v: correct it or leave the row out", c.name, row+1, x)
		}
	}
	return values, nil
}

// valuesOf returns the value of each of the answers, which must have an order.
func (c *Column) valuesOf(answers []code) []float64 {
	values, ranks := make([]float64, len(answers)), rank(c.scale)
	for i, k := range answers {
		if values[i] = k.number; c.ranked {
			values[i] = float64(ranks[k])
		}
	}
	return values
}

// checkOrdered fails if the column has suspect codes, or answers without an order.
func (c *Column) checkOrdered() error {
	if err := c.check(); err != nil {
		return err
	}
	if texts := c.textAnswers(); !c.ranked && len(texts) > 0 {
		holds := listCodes(texts)
		if numbers := filter(c.answers(), code.isNumber); len(numbers) > 0 {
			holds += " beside the numbers " + listCodes(numbers)
		}
		return fmt.Errorf("survey: column %q: %w: it holds %s; list all its answers from first to last with Table.Order, or declare stray texts missing",
			c.name, ErrUnordered, holds)
	}
	return nil
}

func (c *Column) textAnswers() []code {
	return filter(c.texts(), c.isAnswer)
}

// numbers returns the rows' numeric answers, and NaN for the rest.
func (c *Column) numbers() []float64 {
	if c.wide != nil && len(c.declared) == 0 && len(c.ranges) == 0 && c.scale == nil {
		return slices.Clone(c.wide)
	}
	return mapCells(&c.cells, func(k code) float64 {
		if !k.numeric || c.isMissing(k) {
			return math.NaN()
		}
		return k.number
	})
}

// Weights returns the named column as weights, with NaN where a row has none.
// An empty name means the weights of the table's design, which are nil if it has none.
// A weight that is negative, infinite or a text is an error that names its row.
func (t *Table) Weights(name string) ([]float64, error) {
	if name = cmp.Or(name, t.orEmpty().design.Weight); name == "" {
		return nil, nil
	}
	c, err := t.Column(name)
	if err != nil {
		return nil, err
	}
	refuse := func(row int) error {
		return fmt.Errorf("survey: column %q, row %d: the weight is %s, not a finite number from 0 up: correct it or declare it missing",
			c.name, t.sourceRow(row)+1, listCodes([]code{c.at(row)}))
	}
	if len(c.textAnswers()) > 0 {
		isText := mapCells(&c.cells, func(k code) bool { return k.isText() && c.isAnswer(k) })
		if row := slices.Index(isText, true); row >= 0 {
			return nil, refuse(row)
		}
	}
	weights := c.numbers()
	for row, w := range weights {
		if w < 0 || w > math.MaxFloat64 {
			return nil, refuse(row)
		}
	}
	return weights, nil
}
