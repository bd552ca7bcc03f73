package parser

import (
	"cmp"
	"fmt"
	"iter"
	"strings"

	"github.com/qs/qs/internal/wire"
)

// maxPairs bounds the memory that one call of Parse can take.
const maxPairs = 10_000

// Token is a pair that is still escaped.
type Token struct {
	RawKey, RawValue string
	Bare             bool // sent without '='
	Offset           int  // of the key
}

// SyntaxError says where and why input cannot be read. It never quotes the input.
type SyntaxError struct {
	Offset int // of the bad byte
	Reason string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("parser: at byte %d: the input %s", e.Offset, e.Reason)
}

// Tokens splits query into pairs without decoding them. It cannot fail.
func Tokens(query string, o Options) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		syntax := o.syntax()
		split(query, &syntax, func(t Token, _ wire.Marks) bool { return yield(t) })
	}
}

// All decodes query one pair at a time, with no limit on their number. For a bad
// pair it yields a [*SyntaxError] beside a Pair with no text, and goes on.
func All(query string, o Options) iter.Seq2[Pair, error] {
	return func(yield func(Pair, error) bool) {
		d := decoder{syntax: o.syntax(), size: len(query)}
		split(query, &d.syntax, func(t Token, marks wire.Marks) bool {
			pair := Pair{t.RawKey, t.RawValue, t.Bare, t.Offset}
			err := d.decode(&pair, marks)
			return yield(pair, err)
		})
	}
}

// Parse returns the good pairs of query and the first bad pair's [*SyntaxError].
// For more than 10,000 pairs it returns only an error; [All] has no limit.
func Parse(query string, o Options) (Pairs, error) {
	if query == "" {
		return nil, nil
	}
	d := decoder{syntax: o.syntax(), size: len(query)}
	pairs := make(Pairs, 0, min(strings.Count(query, "&")+1, maxPairs))
	var firstErr error
	var scanner wire.Scanner
	d.syntax.Scan(&scanner, query)
	for offset, count := wire.Start(query), 0; offset < len(query); {
		keyEnd, end, marks := scanner.Next(offset)
		if end > offset {
			if count++; count > maxPairs {
				return nil, &SyntaxError{Offset: offset, Reason: fmt.Sprintf("has more than %d pairs", maxPairs)}
			}
			pairs = append(pairs, Pair{query[offset:keyEnd], scanner.Value(keyEnd, end), marks&wire.Bare != 0, offset})
			if last := len(pairs) - 1; marks&^wire.Bare != 0 {
				if err := d.decode(&pairs[last], marks); err != nil {
					pairs, firstErr = pairs[:last], cmp.Or(firstErr, err)
				}
			}
		}
		offset = end + 1
	}
	return pairs, firstErr
}

// Unescape decodes one key or value. Its error is a [*SyntaxError].
func Unescape(s string, o Options) (string, error) {
	if o.Charset == nil && wire.IsPlain(s) {
		return s, nil
	}
	syntax := o.syntax()
	text, fault := syntax.Text(new(wire.Buffer), s)
	if fault != nil {
		return "", (*SyntaxError)(fault)
	}
	return text, nil
}

// Escape encodes one key or value as URLSearchParams does, in UTF-8 whatever the
// Charset. "A + B" is "A+%2B+B", or "A%20%2B%20B" with [PlusLiteral].
func Escape(s string, o Options) string {
	return wire.Escape(s, o.Plus)
}

// Query returns the query of a URL: what follows the first '?', up to any '#'.
func Query(url string) string {
	url, _, _ = strings.Cut(url, "#")
	_, query, _ := strings.Cut(url, "?")
	return query
}

func split(query string, syntax *wire.Syntax, yield func(Token, wire.Marks) bool) {
	var scanner wire.Scanner
	syntax.Scan(&scanner, query)
	for offset := wire.Start(query); offset < len(query); {
		key, value, end, marks := scanner.Cut(offset)
		if end > offset && !yield(Token{key, value, marks&wire.Bare != 0, offset}, marks) {
			return
		}
		offset = end + 1
	}
}

type decoder struct {
	syntax wire.Syntax
	buf    wire.Buffer
	size   int // of the query
}

// decode replaces the raw texts of pair, or with an error clears them.
func (d *decoder) decode(pair *Pair, marks wire.Marks) (err error) {
	valueOffset := pair.Offset + len(pair.Key) + len("=")
	if marks&wire.KeyCoded != 0 {
		pair.Key, err = d.text(pair.Key, pair.Offset)
	}
	if marks&wire.ValueCoded != 0 && err == nil {
		pair.Value, err = d.text(pair.Value, valueOffset)
	}
	if err != nil {
		pair.Key, pair.Value = "", ""
	}
	return err
}

func (d *decoder) text(raw string, offset int) (string, error) {
	d.buf.Expect = d.size - offset
	text, fault := d.syntax.Text(&d.buf, raw)
	if fault != nil {
		return "", &SyntaxError{Offset: offset + fault.Offset, Reason: fault.Reason}
	}
	return text, nil
}
