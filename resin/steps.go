package resin

import (
	"context"
	"math"
	"slices"

	"github.com/polarimeter-go/polarimeter/internal/crosstab"
	"github.com/polarimeter-go/polarimeter/internal/latent"
)

// A kind of network is the steps that lead from two-way tables to edges:
// associate, sparsify and link. Each can be called alone. A kind never changes,
// so goroutines may share one, each with a matrix of its own.
type kind struct {
	opts Options
	// ctx ends a lasso. Work that has a context sets it before the first step.
	ctx context.Context
	// lassoStart lets the lasso of a bootstrap skip penalties that the full sample found much too large.
	lassoStart int
	// ofItems says that the nodes are whole items, and not answers.
	ofItems bool
	// associate overwrites m with the correlations of m's nodes, and the size of each pair of items.
	associate func(c *crosstab.Counts, m *matrix) error
	// weigh turns a signed value into the weight of an edge, or 0 for none.
	weigh func(r float64) float64
}

// newKind takes checked options.
func newKind(o *Options) *kind {
	k := &kind{opts: *o, ctx: context.Background(), associate: associatePhi, weigh: positivePart}
	switch o.Correlation {
	case Tetrachoric:
		k.associate = o.associateTetrachoric
	case Pearson:
		k.ofItems, k.associate, k.weigh = true, o.associatePearson, math.Abs
	case Polychoric:
		k.ofItems, k.associate, k.weigh = true, o.associatePolychoric, math.Abs
	}
	return k
}

// resampled returns the kind whose correlations are resampled. That is phi for all
// networks of answers, because the tetrachoric correlation of a sparse table is far from linear.
func (k *kind) resampled() *kind {
	if k.ofItems {
		return k
	}
	return newKind(&Options{Correlation: Phi})
}

// sparsify turns the correlations in m.signed into the values of the edges, given m.sizes.
func (k *kind) sparsify(m *matrix) error {
	if k.opts.Lasso {
		return k.lasso(m)
	}
	if err := k.condition(m); err != nil {
		return err
	}
	k.opts.prune(m)
	return nil
}

func positivePart(r float64) float64 { return max(r, 0) }

// A matrix is what one step hands to the next. Its memory serves one network after another.
type matrix struct {
	nodes *nodeSet
	// signed is symmetric, by node. It is zero within an item and where a correlation is undefined.
	signed []float64
	// sizes holds the effective size of each pair of items, in the order of [crosstab.Schema.ItemPairs].
	sizes []float64
	// tested, if not nil, holds the correlations that pruning tests in place of signed.
	tested []float64
	// undefined counts the pairs of nodes from different items that have no correlation.
	undefined int
	// blank, which is 0 or NaN, stands in signed for such a correlation.
	blank float64
	// warnings go to the network.
	warnings []error
	lasso    *LassoFit

	table  crosstab.TwoWay
	solver latent.Solver
}

func newMatrix(nodes *nodeSet) *matrix {
	return &matrix{nodes: nodes, signed: make([]float64, nodes.len()*nodes.len())}
}

func (m *matrix) set(i, j int, r float64) {
	n := m.nodes.len()
	m.signed[i*n+j], m.signed[j*n+i] = r, r
}

// network takes all the steps. Nil nodes are chosen from c alone.
func (k *kind) network(c *crosstab.Counts, nodes *nodeSet) (*Network, error) {
	err := c.Check()
	if err == nil && nodes == nil {
		nodes, err = k.chooseNodes(c)
	}
	if err != nil {
		return nil, err
	}
	m := newMatrix(nodes)
	if err := k.associate(c, m); err != nil {
		return nil, err
	}
	if err := k.sparsify(m); err != nil {
		return nil, err
	}
	return k.link(nodes.frame(c), m), nil
}

// link returns the network of a sparsified matrix. It shares m.signed, so m may
// be used again only when the network is no longer needed.
func (k *kind) link(f frame, m *matrix) *Network {
	n := &Network{
		frame: f, signed: m.signed, weigh: k.weigh, keepsSigns: k.opts.Correlation == Polychoric || k.opts.conditions(), lasso: m.lasso,
		pairSizes: sizesAmong(m.sizes, m.nodes.first), warnings: slices.Clone(m.warnings),
	}
	n.listEdges()
	return n
}
