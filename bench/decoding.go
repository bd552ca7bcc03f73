package main

import (
	"io"
	"net/url"
	"strings"

	"github.com/qs/qs"
)

// A feed turns a way to bind a raw query into one timed call.
type feed func(w workload, query string, bind binder) func()

func direct(w workload, query string, bind binder) func() {
	return func() { _ = bind(query, w.fresh()) }
}

func afterReadAll(w workload, query string, bind binder) func() {
	var source strings.Reader
	return func() {
		source.Reset(query)
		body, _ := io.ReadAll(&source)
		_ = bind(view(body), w.fresh())
	}
}

// alone marks a rival that only parses, where no peer can bind a workload. Such
// a race is shown, but counts towards no summary.
const alone = " alone"

func parseOnly(query string, _ any) (err error) {
	sink.values, err = url.ParseQuery(query)
	return err
}

// rawPeers returns the peers that give w's result from a raw query, or else url.ParseQuery alone.
func rawPeers(w workload, call feed) (rivals []contender) {
	add := func(name string, newBinder func() binder) {
		if query, ok := w.spelledFor(newBinder()); ok {
			rivals = append(rivals, contender{name, func() func() { return call(w, query, newBinder()) }})
		}
	}
	add("gofiber", newFiberArgs)
	for _, p := range peers[1:] {
		add(p.name, func() binder { return p.afterParseQuery })
	}
	if rivals == nil {
		return []contender{{"ParseQuery" + alone, func() func() { return call(w, w.query, parseOnly) }}}
	}
	return rivals
}

// perWorkload makes a table with a race for each workload that has rivals.
func perWorkload(name string, mean, worst float64, enter func(w workload) (ours func() func(), rivals []contender)) table {
	t := table{name: name, meanGoal: mean, worstGoal: worst}
	for _, w := range workloads() {
		if ours, rivals := enter(w); rivals != nil {
			t.races = append(t.races, race{w.name, ours, rivals, w.parallel})
		}
	}
	return t
}

func unmarshalTable() table {
	return perWorkload("Unmarshal", 3, 2, func(w workload) (func() func(), []contender) {
		return func() func() { return direct(w, w.query, qs.Unmarshal) }, rawPeers(w, direct)
	})
}

// untunedTable leaves out the inputs that no peer can bind.
func untunedTable() table {
	t := table{name: "Unmarshal, untuned", meanGoal: 3, worstGoal: 2}
	for _, w := range untuned() {
		if rivals := rawPeers(w, direct); !strings.HasSuffix(rivals[0].name, alone) {
			t.races = append(t.races, race{name: w.name, ours: always(direct(w, w.query, qs.Unmarshal)), rivals: rivals})
		}
	}
	return t
}

func bytesTable() table {
	return perWorkload("UnmarshalBytes", 2.5, 1.5, func(w workload) (func() func(), []contender) {
		query := []byte(w.query)
		return always(func() { _ = qs.UnmarshalBytes(query, w.fresh()) }), rawPeers(w, direct)
	})
}

func readerTable() table {
	return perWorkload("UnmarshalReader", 2.5, 1.5, func(w workload) (func() func(), []contender) {
		return func() func() {
			var source strings.Reader
			return func() {
				source.Reset(w.query)
				_ = qs.UnmarshalReader(&source, w.fresh())
			}
		}, rawPeers(w, afterReadAll)
	})
}

func valuesTable() table {
	return perWorkload("UnmarshalValues", 1.3, 1, func(w workload) (ours func() func(), rivals []contender) {
		call := func(query string, bind func(url.Values, any) error) func() func() {
			return func() func() {
				values, _ := url.ParseQuery(query)
				return func() { _ = bind(values, w.fresh()) }
			}
		}
		for _, p := range peers {
			if query, ok := w.spelledFor(p.afterParseQuery); ok && !w.longText {
				rivals = append(rivals, contender{p.name, call(query, p.bind)})
			}
		}
		return call(w.query, qs.UnmarshalValues), rivals
	})
}
