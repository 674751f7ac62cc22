package resin

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/polarimeter-go/polarimeter/internal/crosstab"
	"github.com/polarimeter-go/polarimeter/internal/latent"
)

// eachTable starts m afresh, and visits the two-way table of each pair of items a < b.
func (m *matrix) eachTable(c *crosstab.Counts, visit func(t *crosstab.TwoWay, a, b int)) error {
	m.sizes, m.undefined, m.warnings = m.sizes[:0], 0, nil
	for a := range c.Items {
		for b := a + 1; b < len(c.Items); b++ {
			m.table.Load(c, a, b)
			if m.table.Size == 0 {
				return fmt.Errorf("resin: %w: nobody answered both %q and %q", ErrTooLittleData, c.Items[a].Name, c.Items[b].Name)
			}
			m.sizes = append(m.sizes, m.table.Size)
			visit(&m.table, a, b)
		}
	}
	return nil
}

// record sets the correlation of two nodes.
func (m *matrix) record(from, to int, r float64, defined bool) {
	if !defined {
		r = m.blank
		m.undefined++
	}
	m.set(from, to, r)
}

// nodesOf returns the node of each of an item's answers, or -1.
func (m *matrix) nodesOf(it *crosstab.Item) []int { return m.nodes.of[it.First:][:len(it.Answers)] }

func associatePhi(c *crosstab.Counts, m *matrix) error {
	return m.eachTable(c, func(t *crosstab.TwoWay, a, b int) {
		columns := m.nodesOf(&c.Items[b])
		for i, from := range m.nodesOf(&c.Items[a]) {
			for j, to := range columns {
				if from >= 0 && to >= 0 {
					phi, defined := t.Phi(i, j)
					m.record(from, to, phi, defined)
				}
			}
		}
	})
}

func (o *Options) associateTetrachoric(c *crosstab.Counts, m *matrix) error {
	if o.prunes() {
		if err := associatePhi(c, m); err != nil {
			return err
		}
		m.tested = append(m.tested[:0], m.signed...)
	}
	return m.eachTable(c, func(t *crosstab.TwoWay, a, b int) {
		for i, from := range m.nodesOf(&c.Items[a]) {
			for j, to := range m.nodesOf(&c.Items[b]) {
				if from < 0 || to < 0 {
					continue
				}
				r, defined := t.Phi(i, j)
				if defined {
					r = latent.Tetrachoric(t.Fourfold(i, j))
				}
				m.record(from, to, r, defined)
			}
		}
	})
}

// phiToTetrachoric replaces each phi by the tetrachoric correlation of a table
// of size respondents that has that phi, and the nodes' shares as its margins.
func (m *matrix) phiToTetrachoric(pairs [][2]int32, shares []float64, size float64) {
	m.tested = slices.Clone(m.signed)
	for _, pair := range pairs {
		i, j := int(pair[0]), int(pair[1])
		if p, q, phi := shares[i], shares[j], m.signed[i*len(shares)+j]; phi != 0 {
			both := max(0, p+q-1, min(p, q, p*q+phi*math.Sqrt(p*(1-p)*q*(1-q))))
			cells := [4]float64{both, p - both, q - both, 1 - p - q + both}
			for k, share := range cells {
				cells[k] = max(0.5, size*share)
			}
			m.set(i, j, latent.Tetrachoric(cells))
		}
	}
}

func (o *Options) associatePearson(c *crosstab.Counts, m *matrix) error {
	scales, err := scalesOf(c)
	if err != nil {
		return err
	}
	return o.associateItems(c, m, func(t *crosstab.TwoWay, a, b int) float64 {
		r, _ := t.Pearson(scales[a], scales[b])
		return r
	})
}

func (o *Options) associatePolychoric(c *crosstab.Counts, m *matrix) error {
	if _, err := scalesOf(c); err != nil {
		return err // the answers have no order
	}
	if o.prunes() {
		if err := o.associatePearson(c, m); err != nil {
			return err
		}
		m.tested = append(m.tested[:0], m.signed...)
	}
	items := make([]*latent.Item, len(c.Items))
	for k, it := range c.Items {
		items[k] = latent.NewItem(it.Of(c.Ones))
	}
	return o.associateItems(c, m, func(t *crosstab.TwoWay, a, b int) float64 {
		return m.solver.Polychoric(items[a], items[b], t.At, t.Size)
	})
}

func scalesOf(c *crosstab.Counts) (scales [][]float64, err error) {
	scales = make([][]float64, len(c.Items))
	for k, it := range c.Items {
		if scales[k], err = it.Scale(); err != nil {
			return nil, err
		}
	}
	return scales, nil
}

// associateItems correlates each pair of items that both vary among those who
// answered the two. Partial correlations cannot do without any pair.
func (o *Options) associateItems(c *crosstab.Counts, m *matrix, correlate func(t *crosstab.TwoWay, a, b int) float64) error {
	if o.conditions() && m.nodes.len() > MaxPartialItems {
		return fmt.Errorf("resin: %d items are too many for Partial or Lasso: the most is %d", m.nodes.len(), MaxPartialItems)
	}
	var lacking error
	err := m.eachTable(c, func(t *crosstab.TwoWay, a, b int) {
		from, to := m.nodes.of[a], m.nodes.of[b]
		switch {
		case from < 0 || to < 0:
		case t.Varies():
			m.record(from, to, correlate(t, a, b), true)
		case o.conditions():
			lacking = fmt.Errorf("resin: %w: %q and %q have no correlation, because one is constant among those who answered both",
				ErrTooLittleData, c.Items[a].Name, c.Items[b].Name)
		default:
			m.record(from, to, 0, false)
		}
	})
	return cmp.Or(err, lacking)
}
