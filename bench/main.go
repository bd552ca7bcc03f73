// Command bench times qs against its peers, in turns, and prints the ratios as
// Markdown tables. With -growth it shows how cost grows with the input instead.
package main

import (
	"flag"
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"
)

// tables yields one table at a time. Held together, their inputs would make a heap
// so large that a turn paid for a whole costly collection or for none.
func tables(yield func(table) bool) {
	for _, build := range []func() table{
		unmarshalTable, untunedTable, bytesTable, readerTable, valuesTable, marshalTable,
		queryTable, formTable, multipartTable, parserTable, urlTable, byHandTable,
	} {
		if !yield(build()) {
			return
		}
	}
}

func main() {
	filter := flag.String("run", "", "only the races whose `interface/workload` matches this regular expression")
	rounds := flag.Int("rounds", 9, "turns for each contender")
	turn := flag.Duration("turn", 15*time.Millisecond, "length of a turn")
	growth := flag.Bool("growth", false, "show growth instead of ratios")
	compare := flag.Bool("compare", false, "show how the libraries differ in behaviour instead")
	flag.Parse()
	if *compare {
		fmt.Print(comparison())
		return
	}
	if *growth {
		// A turn must hold many calls, or it would mostly time the refilling of pools.
		printGrowth(*rounds, 10**turn)
		return
	}
	wanted := regexp.MustCompile(*filter)
	var summary []string
	for t := range tables {
		if line := t.print(wanted, *rounds, *turn); line != "" && t.meanGoal != 0 {
			summary = append(summary, line)
		}
	}
	fmt.Println("| Interface | Geometric mean | Goal | Worst workload | Goal | Under that goal |\n|---|--:|--:|---|--:|--:|")
	for _, line := range summary {
		fmt.Println(line)
	}
}

// print runs the wanted races, and returns the table's line of the summary.
func (t table) print(wanted *regexp.Regexp, rounds int, turn time.Duration) (summary string) {
	var logSum float64
	var rows, count, short int
	worst, worstName := math.Inf(1), ""
	for _, r := range t.races {
		if !wanted.MatchString(t.name + "/" + r.name) {
			continue
		}
		if rows++; rows == 1 {
			fmt.Printf("| %s | qs, ns | allocs | Fastest peer | ns | allocs | Ratio |\n|---|--:|--:|---|--:|--:|--:|\n", t.name)
		}
		ours, peer, ratio := r.run(rounds, turn)
		fmt.Printf("| %s | %.0f | %.0f | %s | %.0f | %.0f | %.2f |\n", r.name, ours.nanos, ours.allocs, peer.name, peer.nanos, peer.allocs, ratio)
		if strings.HasSuffix(peer.name, alone) {
			continue
		}
		count++
		if logSum += math.Log(ratio); ratio < worst {
			worst, worstName = ratio, r.name
		}
		if ratio < t.worstGoal {
			short++
		}
	}
	if rows > 0 {
		fmt.Println()
	}
	if count == 0 {
		return ""
	}
	return fmt.Sprintf("| %s | %.2f | %g | %.2f (%s) | %g | %d of %d |",
		t.name, math.Exp(logSum/float64(count)), t.meanGoal, worst, worstName, t.worstGoal, short, count)
}
