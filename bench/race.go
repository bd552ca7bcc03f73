package main

import (
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"
)

// sink keeps a result from being optimised away.
var sink string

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

// run times the contenders in turns, so that a slow moment hits them all, and
// returns the median of qs and of the fastest rival.
func (r race) run(rounds int, turn time.Duration) (ours, fastest timing) {
	contenders := append([]contender{{"qs", r.ours}}, r.rivals...)
	timers := make([]*timer, len(contenders))
	for i, c := range contenders {
		timers[i] = newTimer(c, r.parallel, turn)
	}
	for range rounds {
		for _, t := range timers {
			t.samples = append(t.samples, t.nanosPerCall())
		}
	}
	timings := make([]timing, len(timers))
	for i, t := range timers {
		slices.Sort(t.samples)
		timings[i] = timing{contenders[i].name, t.samples[rounds/2], testing.AllocsPerRun(5, t.calls[0])}
	}
	return timings[0], slices.MinFunc(timings[1:], func(a, b timing) int { return int(1000 * (a.nanos - b.nanos)) })
}

type timer struct {
	calls   []func() // one for each goroutine
	count   int      // of calls in a turn
	samples []float64
}

func newTimer(c contender, parallel bool, turn time.Duration) *timer {
	t := &timer{calls: []func(){c.prepare()}, count: 1}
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
