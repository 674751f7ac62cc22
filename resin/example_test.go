package resin_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/polarimeter-go/polarimeter/resin"
	"github.com/polarimeter-go/polarimeter/simulate"
	"github.com/polarimeter-go/polarimeter/survey"
)

// respondents simulates a survey of four five-point items. Less randomness means more polarization.
func respondents(n int, randomness float64, seed uint64) *survey.Table {
	table, _, err := simulate.Responses(context.Background(), &simulate.ResponseOptions{
		Respondents: n, Items: simulate.Items(4, 1, 2, 4, 6, 8), Randomness: randomness, Seed: seed,
	})
	if err != nil {
		log.Fatal(err)
	}
	return table
}

func Example() {
	net, err := resin.Build(respondents(2000, 0.1, 1), nil)
	if err != nil {
		log.Fatal(err)
	}
	layout, err := net.Layout(nil)
	if err != nil {
		log.Fatal(err)
	}
	linearization, err := resin.Linearization(layout)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(net)
	fmt.Printf("density %.3f, linearization %.1f\n", net.Density(), linearization)
	// Output:
	// 20 nodes and 75 edges from 2000 respondents
	// density 0.063, linearization 6.3
}

func ExampleBuild() {
	table, err := survey.New(
		survey.Texts("taxes", []string{"raise", "raise", "raise", "cut", "cut", "cut"}),
		survey.Texts("guns", []string{"limit", "limit", "", "limit", "allow", "allow"}),
		survey.Numbers("party", []int{1, 2, 3, 4, 6, 7}),
	)
	if err != nil {
		log.Fatal(err)
	}
	net, err := resin.Build(table, &resin.Options{Covariate: "party"})
	if err != nil {
		log.Fatal(err)
	}
	nodes := net.Nodes()
	for _, e := range net.Edges() {
		fmt.Printf("%s (party %.1f) and %s: %.2f\n", nodes[e.From], nodes[e.From].Covariate, nodes[e.To], e.Weight)
	}
	// Output:
	// taxes:cut (party 5.7) and guns:allow: 0.67
	// taxes:raise (party 2.0) and guns:limit: 0.67
}

// A belief network has a node for each item.
func ExampleBuild_beliefNetwork() {
	net, err := resin.Build(respondents(2000, 0.1, 1), &resin.Options{Correlation: resin.Pearson})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v, mean |r| %.2f\n", net.Nodes(), net.Density())
	// Output:
	// [item1 item2 item3 item4], mean |r| 0.54
}

// Polarized yes/no items form two camps, which have no linearization.
func ExampleLinearization_twoCamps() {
	table, _, err := simulate.Responses(context.Background(), &simulate.ResponseOptions{Items: simulate.Items(5, 1, 5)})
	if err != nil {
		log.Fatal(err)
	}
	net, err := resin.Build(table, nil)
	if err != nil {
		log.Fatal(err)
	}
	layout, err := net.Layout(nil)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := resin.Linearization(layout); errors.Is(err, resin.ErrUndefined) {
		fmt.Println(net.Components())
	}
	// Output:
	// [[0 2 4 6 8] [1 3 5 7 9]]
}

// Two samples of one population seem to differ, until they are matched in size.
func ExampleCompare() {
	comparison, err := resin.Compare(context.Background(), []survey.Group{
		{Name: "small", Table: respondents(500, 0.5, 1)},
		{Name: "large", Table: respondents(4000, 0.5, 2)},
	}, nil)
	if err != nil {
		log.Fatal(err)
	}
	linearization := comparison.Estimates.Index("linearization", "")
	for g, group := range comparison.Groups {
		e := comparison.Estimates.Estimate(linearization, g)
		fmt.Printf("%s: %.1f in full, %.1f (%.1f to %.1f) at %.0f respondents\n",
			group.Name, group.Measures[linearization].Value, e.Value, e.Lower, e.Upper, comparison.Estimates.Size)
	}
	fmt.Println(comparison.Estimates.Contrast(comparison.Estimates.Index("density", ""), 0, 1))
	// Output:
	// small: 1.8 in full, 1.5 (1.3 to 1.8) at 250 respondents
	// large: 7.0 in full, 1.4 (1.3 to 1.5) at 250 respondents
	// density, large less small: -0.000800 (-0.00419 to 0.00259), p 0.642
}

func ExampleChanges() {
	changes, err := resin.Changes(context.Background(),
		survey.Group{Name: "before", Table: respondents(800, 0.35, 1)},
		survey.Group{Name: "after", Table: respondents(1500, 0.2, 2)}, nil)
	if err != nil {
		log.Fatal(err)
	}
	for i, node := range changes.After.Nodes()[:5] {
		change := changes.Strengths[i]
		fmt.Printf("%s: strength %+.2f, found %t\n", node, change.Difference, change.Found)
	}
	// Output:
	// item1:1: strength +0.30, found true
	// item1:2: strength +0.17, found false
	// item1:3: strength +0.18, found true
	// item1:4: strength +0.16, found false
	// item1:5: strength +0.21, found false
}

func ExamplePermutationTest() {
	test, err := resin.PermutationTest(context.Background(),
		survey.Group{Name: "before", Table: respondents(800, 0.4, 1)},
		survey.Group{Name: "after", Table: respondents(1500, 0.2, 2)},
		&resin.PermutationOptions{Measures: []resin.Measure{resin.DensityMeasure()}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(test)
	// Output:
	// at n = 400  before  after   observed           p
	// density     0.0310  0.0507  difference 0.0197  <0.001
}

func ExampleResample() {
	r, err := resin.Resample(context.Background(), respondents(2000, 0.1, 1), &resin.ResampleOptions{
		Measures: []resin.Measure{resin.DensityMeasure(), {Name: "path length", Of: (*resin.Network).PathLength}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(r)
	// Output:
	// density 0.0633; replicates 0.0633 (0.0629 to 0.0638)
	// path length 27.2; replicates 26.6 (25.8 to 27.3)
}

func ExampleResample_bootstrap() {
	r, err := resin.Resample(context.Background(), respondents(2000, 0.1, 1), &resin.ResampleOptions{Method: resin.Bootstrap, Edges: true})
	if err != nil {
		log.Fatal(err)
	}
	nodes, edge := r.Network.Nodes(), r.Edges[0]
	fmt.Printf("%s and %s: %.2f, 95%% interval %.2f to %.2f\n", nodes[edge.From], nodes[edge.To],
		edge.Weight.Value, edge.Weight.Quantile(0.025), edge.Weight.Quantile(0.975))
	// Output:
	// item1:1 and item2:1: 0.36, 95% interval 0.30 to 0.41
}

func ExampleNetwork_Communities() {
	net, err := resin.Build(respondents(2000, 0.1, 1), nil)
	if err != nil {
		log.Fatal(err)
	}
	partition, err := net.Communities(nil)
	if err != nil {
		log.Fatal(err)
	}
	nodes := net.Nodes()
	for _, c := range partition.Communities {
		fmt.Println(len(c.Nodes), "answers around", nodes[c.Centroid])
	}
	fmt.Printf("modularity %.2f, main bridge %s\n", partition.Modularity, nodes[partition.Bridges()[0].Node])
	// Output:
	// 8 answers around item2:1
	// 8 answers around item2:5
	// 4 answers around item1:3
	// modularity 0.51, main bridge item1:3
}

func ExampleLayout_Scores() {
	table := respondents(2000, 0.1, 1)
	net, err := resin.Build(table, nil)
	if err != nil {
		log.Fatal(err)
	}
	layout, err := net.Layout(nil)
	if err != nil {
		log.Fatal(err)
	}
	scores, err := layout.Scores(table)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("first respondent: %.1f, shrunk %.1f\n", scores.X[0], scores.ShrunkX[0])
	// Output:
	// first respondent: -0.5, shrunk -0.4
}

// The counts come from
//
//	SELECT 'taxes' AS item_a, taxes AS answer_a, 'guns' AS item_b, guns AS answer_b, count(*) AS count
//	FROM respondents GROUP BY taxes, guns
func ExampleLoadCrosstab() {
	long, err := survey.ReadCSV(strings.NewReader(`item_a,answer_a,item_b,answer_b,count
taxes,raise,guns,limit,400
taxes,raise,guns,allow,100
taxes,cut,guns,limit,100
taxes,cut,guns,allow,400
`), nil)
	if err != nil {
		log.Fatal(err)
	}
	crosstab, err := resin.LoadCrosstab(long)
	if err != nil {
		log.Fatal(err)
	}
	net, err := crosstab.Network(nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := net.WriteEdgesCSV(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// source,target,weight,betweenness,signed_weight,type
	// taxes:cut,guns:allow,0.6,1,0.6,Undirected
	// taxes:raise,guns:limit,0.6,1,0.6,Undirected
}

func ExampleCounter() {
	counter, err := resin.NewCounter(&resin.Options{Items: []string{"taxes", "guns"}})
	if err != nil {
		log.Fatal(err)
	}
	for _, answers := range [][]string{{"raise", "limit"}, {"cut", "allow"}, {"cut", ""}} {
		if err := counter.Add(resin.Respondent{Answers: answers}); err != nil {
			log.Fatal(err)
		}
	}
	crosstab, err := counter.Crosstab()
	if err != nil {
		log.Fatal(err)
	}
	net, err := crosstab.Network(nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(net)
	// Output:
	// 4 nodes and 2 edges from 3 respondents
}
