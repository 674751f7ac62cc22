package resample

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/polarimeter-go/polarimeter/internal/parallel"
	"github.com/polarimeter-go/polarimeter/internal/stream"
)

// MaxReplicates is the most replicates that one call draws for a group.
const MaxReplicates = 1_000_000

// A Method is a way to make replicates of a sample.
type Method string

const (
	// Jackknife leaves out one sampling unit at a time. Nothing in it is random.
	// It does not suit a statistic that jumps, such as a median.
	Jackknife Method = "jackknife"
	// Bootstrap draws n−1 of each stratum's n sampling units with replacement (Rao and Wu, 1988).
	Bootstrap Method = "bootstrap"
	// Supplied uses the replicate weights of the design. A design that has them always does.
	Supplied Method = "supplied replicates"
	// SignFlips adds noise by flipping the signs of sampling units. It is the method of [Match].
	SignFlips Method = "sign flips"
)

// Options tune [Run] and [Match]. Nil means all defaults.
type Options struct {
	// Weight names the column of weights. Empty means those of the table's design, if any.
	Weight string
	// Level is the confidence level of intervals. Zero means 0.95.
	Level float64
	// Method is Jackknife or Bootstrap. Empty means Jackknife for a smooth
	// statistic, and Bootstrap for others. Match does not use it.
	Method Method
	// Replicates is their number for each group. Zero means 2,000, but 2,048 in
	// Match and Correct. The jackknife has one for each sampling unit, and where
	// units are more than this it leaves out several at a time.
	Replicates int
	// Size is the number of respondents at which Match measures every group. Zero
	// means the most that the data allow: half the least effective size.
	Size float64

	// Seed decides the draws. Zero is a seed like any other.
	Seed uint64
	// Workers is the most replicates to work on at once. Zero means one for each core. It never changes a result.
	Workers int
	// Progress, if not nil, is called as replicates finish, one call at a time.
	Progress func(done, total int)
}

// complete returns a checked copy with the defaults filled in.
func (o *Options) complete(replicates int) (Options, error) {
	var c Options
	if o != nil {
		c = *o
	}
	c.Level, c.Replicates = cmp.Or(c.Level, 0.95), cmp.Or(c.Replicates, replicates)
	var err error
	switch {
	case !(c.Level > 0 && c.Level < 1):
		err = fmt.Errorf("resample: Level is %v: want a number between 0 and 1, such as 0.95", c.Level)
	case c.Method != "" && c.Method != Jackknife && c.Method != Bootstrap:
		err = fmt.Errorf("resample: Method is %q: want Jackknife or Bootstrap", c.Method)
	case c.Replicates < 1 || c.Replicates > MaxReplicates:
		err = fmt.Errorf("resample: Replicates is %d: want 1 to %d, or 0 for the default", c.Replicates, MaxReplicates)
	case !(c.Size >= 0) || math.IsInf(c.Size, 0):
		err = fmt.Errorf("resample: Size is %v: want a number of respondents, or 0 for the default", c.Size)
	case c.Workers < 0:
		err = fmt.Errorf("resample: Workers is %d: want 0 or more", c.Workers)
	}
	return c, err
}

// Each runs replicates of a scheme of your own, by the Replicates, Seed, Workers
// and Progress of opts. Every replicate has its own random stream, so the number
// of workers never changes a result. Each goroutine calls newWorker once, which
// lets it keep its own memory.
func Each(ctx context.Context, opts *Options, newWorker func() func(replicate int, rng *rand.Rand) error) error {
	o, err := opts.complete(defaultReplicates)
	if err != nil {
		return err
	}
	err = parallel.Pool{Workers: o.Workers, Progress: o.Progress}.RunWith(ctx, o.Replicates, func() func(int) error {
		replicate := newWorker()
		return func(i int) error {
			return safely(func() error { return replicate(i, rand.New(stream.New(o.Seed, i))) })
		}
	})
	return cmp.Or(stopped(ctx), err)
}

// stopped returns the reason not to go on, if ctx has one.
func stopped(ctx context.Context) error {
	if ctx == nil {
		return errors.New("resample: nil context")
	}
	if err := ctx.Err(); err != nil {
		return fmt.Errorf("resample: %w", err)
	}
	return nil
}

// safely turns a panic into an error, because a caller cannot recover one on a worker's goroutine.
func safely(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("resample: the statistic panicked: %v", cause)
		}
	}()
	return work()
}
