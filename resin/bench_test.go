package resin_test

import (
	"bufio"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/polarimeter-go/polarimeter/resin"
	"github.com/polarimeter-go/polarimeter/survey"
)

// Each benchmark does the work of one job of internal/speed/peers/peers.py.
// They avoid b.Loop, which times the first entry of a -cpu list on the last entry's cores.

const peerItems = 50

// peerAnswer draws a seven-point answer as the peer does.
func peerAnswer(trait float64, rng *rand.Rand) uint8 {
	return uint8(min(7, max(1, math.RoundToEven(4+1.2*(trait+rng.NormFloat64())))))
}

func peerAnswers(respondents int) *survey.Table {
	rng := rand.New(rand.NewPCG(1, 1))
	trait, answers := make([]float64, respondents), make([]uint8, respondents)
	for i := range trait {
		trait[i] = rng.NormFloat64()
	}
	columns := make([]*survey.Column, peerItems)
	for k := range columns {
		for i := range answers {
			answers[i] = peerAnswer(trait[i], rng)
		}
		columns[k] = survey.Numbers(fmt.Sprint("q", k), answers)
	}
	return must(survey.New(columns...))
}

func BenchmarkStudy(b *testing.B) {
	waves := anesWaves(b)
	b.ResetTimer()
	for range b.N {
		for _, wave := range waves {
			must(resin.Resample(b.Context(), wave.Table, &resin.ResampleOptions{Network: resin.Options{Items: anesItems}}))
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/1200, "ns/replicate")
}

// BenchmarkMatched estimates density and linearization in the waves of the study, two at a time, set-up included.
func BenchmarkMatched(b *testing.B) {
	waves := anesWaves(b)
	b.ResetTimer()
	networks := 0
	for range b.N {
		for k := 0; k < len(waves); k += 2 {
			p := must(resin.PermutationTest(b.Context(), waves[k], waves[k+1], &resin.PermutationOptions{Network: resin.Options{Items: anesItems}}))
			networks += p.Estimates.Groups[0].Replicates + p.Estimates.Groups[1].Replicates
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(networks), "ns/replicate")
}

// BenchmarkMatchedClusters times the replicates alone, of samples of several sizes in 100 clusters.
func BenchmarkMatchedClusters(b *testing.B) {
	for _, n := range []int{2000, 20_000, 200_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			groups := sampled{a: fielding{n: n, clusters: 100}, b: fielding{n: n, clusters: 100}}.draw(simulatedPublic(), rand.New(rand.NewPCG(1, 1)))
			var start time.Time
			var elapsed time.Duration
			var first, networks int
			progress := func(done, _ int) {
				if start.IsZero() {
					start, first = time.Now(), done
				} else if done == 2048 {
					elapsed, networks = elapsed+time.Since(start), networks+done-first
				}
			}
			for range b.N {
				start = time.Time{}
				must(resin.PermutationTest(b.Context(), groups[0], groups[1], &resin.PermutationOptions{Progress: progress}))
			}
			b.ReportMetric(float64(elapsed)/float64(networks), "ns/replicate")
		})
	}
}

func BenchmarkBuildMillion(b *testing.B) {
	table := peerAnswers(1_000_000)
	b.ResetTimer()
	for range b.N {
		must(resin.Build(table, nil))
	}
}

func BenchmarkBuildMillionWeighted(b *testing.B) {
	table := peerAnswers(1_000_000)
	rng, weights := rand.New(rand.NewPCG(2, 2)), make([]float64, table.Len())
	for i := range weights {
		weights[i] = math.Exp(0.5 * rng.NormFloat64())
	}
	table = must(table.With(survey.Numbers("weight", weights)))
	b.ResetTimer()
	for range b.N {
		must(resin.Build(table, &resin.Options{Weight: "weight"}))
	}
}

// BenchmarkFileMillion reads million.csv from $POLARIMETER_BENCH_FILES, so that
// the peer can read the same file, or else from a folder of its own. It writes the file if it is not there.
func BenchmarkFileMillion(b *testing.B) {
	dir := os.Getenv("POLARIMETER_BENCH_FILES")
	if dir == "" {
		dir = b.TempDir()
	}
	path := filepath.Join(dir, "million.csv")
	if _, err := os.Stat(path); err != nil {
		writeMillion(b, path)
	}
	b.ResetTimer()
	for range b.N {
		must(resin.Build(must(survey.Open(path, nil)), nil))
		runtime.GC() // so that peak memory is that of one table, as the peer's is
	}
}

func writeMillion(b *testing.B, path string) {
	file := must(os.Create(path))
	out := bufio.NewWriter(file)
	for k := range peerItems {
		fmt.Fprintf(out, "q%d%c", k, separator(k))
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for range 1_000_000 {
		trait := rng.NormFloat64()
		for k := range peerItems {
			out.WriteByte('0' + peerAnswer(trait, rng))
			out.WriteByte(separator(k))
		}
	}
	require.NoError(b, out.Flush())
	require.NoError(b, file.Close())
}

func separator(item int) byte {
	if item == peerItems-1 {
		return '\n'
	}
	return ','
}

// benchmarkFresh times work on a new copy of a 350-node network each time, because a network keeps its layout and paths.
func benchmarkFresh(b *testing.B, work func(*resin.Network)) {
	net := must(resin.Build(peerAnswers(100_000), nil))
	b.ResetTimer()
	for range b.N {
		b.StopTimer()
		fresh := must(net.Subgraph(func(resin.Node) bool { return true }))
		b.StartTimer()
		work(fresh)
	}
}

func BenchmarkLayout350(b *testing.B) {
	benchmarkFresh(b, func(net *resin.Network) { must(resin.Linearization(must(net.Layout(nil)))) })
}

func BenchmarkBetweenness350(b *testing.B) {
	benchmarkFresh(b, func(net *resin.Network) { net.Betweenness() })
}
