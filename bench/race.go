package main

import (
	"cmp"
	"net/url"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/qs/qs/parser"
)

// sink keeps a result from being optimised away.
var sink struct {
	text   string
	values url.Values
	pairs  parser.Pairs
}

// A contender makes one call. Each goroutine prepares its own.
type contender struct {
	name    string
	prepare func() (call func())
}

func always(call func()) func() func() { return func() func() { return call } }

// A race is qs against its rivals on one workload.
type race struct {
	name     string
	ours     func() func()
	rivals   []contender
	parallel bool
}

// A table is the races of one interface, and the ratios that it aims for.
type table struct {
	name                string
	races               []race
	meanGoal, worstGoal float64
}

type timing struct {
	name   string
	nanos  float64
	allocs float64
}

// run times the contenders in turns. It returns the medians of qs and of the
// fastest rival, and the median of their ratios within a round, which a slow
// moment of the machine leaves alone.
func (r race) run(rounds int, turn time.Duration) (ours, fastest timing, ratio float64) {
	timers := []*timer{newTimer(contender{"qs", r.ours}, r.parallel, turn)}
	for _, rival := range r.rivals {
		timers = append(timers, newTimer(rival, r.parallel, turn))
	}
	for range rounds {
		for _, t := range timers {
			t.samples = append(t.samples, t.nanosPerCall())
		}
	}
	against := func(rival *timer) float64 {
		ratios := slices.Clone(rival.samples)
		for i := range ratios {
			ratios[i] /= timers[0].samples[i]
		}
		return median(ratios)
	}
	best := slices.MinFunc(timers[1:], func(a, b *timer) int { return cmp.Compare(against(a), against(b)) })
	return timers[0].timing(), best.timing(), against(best)
}

func median(samples []float64) float64 { return slices.Sorted(slices.Values(samples))[len(samples)/2] }

func (t *timer) timing() timing {
	return timing{t.name, median(t.samples), testing.AllocsPerRun(5, t.calls[0])}
}

type timer struct {
	name    string
	calls   []func() // one for each goroutine
	count   int      // of calls in a turn
	samples []float64
}

func newTimer(c contender, parallel bool, turn time.Duration) *timer {
	t := &timer{name: c.name, calls: []func(){c.prepare()}, count: 1}
	for parallel && len(t.calls) < runtime.GOMAXPROCS(0) {
		t.calls = append(t.calls, c.prepare())
	}
	t.nanosPerCall() // the first call compiles
	nanos := t.nanosPerCall()
	for ; nanos*float64(t.count) < float64(turn/8); nanos = t.nanosPerCall() {
		t.count *= 4
	}
	t.count = max(int(float64(turn)/nanos), 1)
	return t
}

func (t *timer) nanosPerCall() float64 {
	runtime.GC() // nobody pays for another's garbage
	var wg sync.WaitGroup
	start := time.Now()
	for _, call := range t.calls {
		wg.Go(func() {
			for range t.count {
				call()
			}
		})
	}
	wg.Wait()
	return float64(time.Since(start)) / float64(t.count)
}
