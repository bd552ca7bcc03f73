// Package qs binds query strings, form bodies and configuration URLs to tagged
// structs, and writes structs back as queries.
//
//	type Search struct {
//		Query   string   `qs:"q,required"`
//		Page    int      `qs:"page,default=1,min=1"`
//		Tags    []string `qs:"tags"`
//		InStock bool     `qs:"in_stock"`
//	}
//
// [Unmarshal] reads q=red+shoes&tags[]=new&tags[]=sale&in_stock into that
// struct. The Go type decides how a key is read, so every client's notation works
// with no set-up. Input with one meaning is accepted; anything else gives [Errors]
// that name the key and the cause. For HTTP requests see package qshttp, and for
// how text is split and unescaped, package parser.
//
// # Keys
//
// Only exported fields with a tag bind, so a client cannot set a field that was
// not offered. A tag without a name uses the Go name, and "-" skips the field.
// Embedded structs without a tag name are flattened; of two fields with one name,
// the shallower wins.
//
// Names match exactly, or else ignoring ASCII case. For a single value, an exact
// spelling beats another without conflict. Map keys always keep their case.
//
// a[b][c], a.b.c, a[0].b and a.0.b all work, mixed freely, with brackets escaped
// or not. A tag may itself hold dots or brackets (hub.mode, page[size], match[]),
// and the longest such name wins over a path.
//
// A key that names no field is unknown, and creates nothing. So is one that
// starts with a bracket, or goes on with a dot past a single value (save.x). A key
// that names a field in the wrong form, as page[x] does an int, is [CodeShape].
//
// Input that is no query does not bind as an empty one: if its first key is
// unknown and looks like JSON, UTF-16 or a whole URL, that is [CodeSyntax].
//
// # Lists
//
// t=a&t=b, t[]=a&t[]=b and t[0]=a&t[1]=b are the same. An index is a label and
// never a size: t[9]=c&t[2]=a is [a c]. Items are sorted by label if every label
// is digits, and otherwise stay in order of arrival. A row, which is a struct or
// map in a list, may have any label (rows[new_1][sku]). To keep labels, use a
// map[int]T. An array is positional, and an index or count past its end is
// [CodeRange]. Commas split only where the tag asks.
//
// In rows without labels, rows[][sku]=A&rows[][qty]=1&rows[][sku]=B, a new row
// starts when a single value comes again, or when a list comes again after
// another key of the row. A bool that is sent false and, in the very next pair,
// true stays in its row. Every row must begin with the key that began the first,
// so put first an input that is always sent. rows[sku] and rows.sku mean
// rows[][sku]. In a list of lists, grid=7 adds to the current inner list.
//
// # Maps and any
//
// A map's keys are strings, integers or text types. If its values are single
// values or lists of them, the key is all that remains: meta.app.io/name and
// meta[app.io/name] both give "app.io/name", and meta[a[b]] gives "a[b]". Only
// "][" marks a deeper level. As the destination, such a map (url.Values, say)
// takes whole keys literally.
//
// An any receives a string, a []any (from a repeated key, from [], or from the
// labels 0 to n-1) or a map[string]any. Only brackets nest inside it.
//
// # Values
//
//	string          anything that is UTF-8, untrimmed; "null" is ordinary text
//	bool            a bare key; true/false, 1/0, on/off, yes/no, t/f in any case
//	integers        base 10; 1e3 and 5.0, being exactly whole
//	floats          decimal and exponent forms; never NaN, Inf, hex or underscores
//	time.Time       RFC 3339, also with a space for the T or the +; HTML's date,
//	                month, week and datetime-local; RFC 1123; what JavaScript,
//	                Python, Ruby and Go print
//	time.Duration   1m30s and 0; another bare number needs the option unit=
//	[]byte, [N]byte the raw bytes, in memory of their own; exactly N for an array
//	url.URL         what url.Parse reads
//
// Pointers to anything work, and so do recursive types. A type is read by its
// [Converter], else as a time, else by its UnmarshalText, else by the rule of its
// kind. The text goes into a zero value, which is kept only on success.
//
// Spaces around bools, numbers, times and durations are trimmed. A time without
// a zone is in [Options].Location. 03/04/2024, a bare number, a local time that
// the clocks skip, and a zone abbreviation that Location does not know are all
// [CodeInvalid]. A written offset beats an abbreviation.
//
// # Empty values
//
// s= gives a string or []byte the empty value, unless it has oneof or default. For
// every other type an empty or bare value is no value: the field is left alone, a
// pointer becomes nil, the default applies, and required fails. [Optional] tells
// an empty value from none.
//
// flag is true, but flag= is what both a blank <select> and a rewritten flag look
// like. It is invalid for a plain bool, no value for a *bool, and true with the
// option flag.
//
// In a list, a string keeps its blank and a pointer keeps its place. For other
// items a blank beside values is invalid, since skipping it would shift parallel
// lists; the option compact skips it. Blanks alone make such a list empty. One
// blank also empties any list that has a default or is Optional.
//
// # The destination
//
// What the query does not name is left alone. A list is replaced; a map or struct
// is merged. Nothing is written through a pointer, slice or map that the
// destination held before, so req := defaults is safe across requests. For a
// single value that comes twice, see [RejectConflicts].
//
// After an error, every good value is set and each bad one is left alone, so a
// form can be shown again. A list of single values with a bad item is left alone
// as a whole. After [CodeLimit], nothing is promised.
//
// # Tags
//
// A tag is qs:"name,option,option=value". Single quotes protect commas, as in
// default='a,b'. An unknown or senseless option is a [*DefinitionError].
//
//	required       a value that is not empty must be sent; 0 and false count
//	default=v      used if no value was sent and the field is still zero;
//	               a list's is separated by commas
//	alias=a|b      further names
//	min=, max=     bounds for numbers and durations; on a list or map, for each item
//	oneof=a|b      choices for any single value, likewise
//	comma, space, pipe, semicolon
//	               a delimited list. Items are trimmed, blanks are skipped and
//	               repeats add up; in a list of lists, each pair is one inner list.
//	               Beside a plain comma, %2C is data; without one, it separates
//	comma=raw      the same, but %2C is always data
//	compact        skip a list's blank items
//	flag           a bool that is true when empty too, and is written bare
//	layout=        a time's layout, as in package time
//	unix, unixmilli, unixmicro, unixnano
//	               a time as a number, with any fraction, or else as above
//	unit=s         what a bare number means for a duration: ns, us, ms, s, m or h
//	json           the value is a JSON document
//	inline         flatten a named struct
//	from=part      a part of the URL, for UnmarshalURL
//	omitempty      Marshal leaves out a zero value
//	brackets, indexed
//	               Marshal writes a list as t[]= or as t[0]=
//	int            Marshal writes a bool as 1 or 0
//
// required and default hold in every struct that exists in the result: in nested
// ones always, and in rows, map values and pointers once a key has named them.
//
// A * in a name stands for a map's key or a list's number, among the keys that no
// other field claims: "utm_*" and the catch-all "*" on maps, "MediaUrl*" and
// "form-*-" (form-0-name) on lists.
//
// # Configuration URLs
//
// In [UnmarshalURL], from= takes scheme, user, password, host, port, addr (host
// and port as written), path (with its leading slash, or an opaque URL's body),
// name (the path without that slash) or fragment. A part is unescaped and
// converted like any value, and an empty one is no value. A field tagged
// ",from=host" cannot be set from the query; one tagged "user,from=user" can be
// either. The other functions leave a field without a name alone.
//
// Host lists (h1:5432,[::1]:5433,h3), escaped socket paths as hosts, file:data/app.db
// and magnet:?xt=… all work. A list takes addr or host, one item for each host; with
// several hosts, a single addr, host or port is [CodeRepeated].
//
// An unescaped password can make a URL read as another. So these are [CodeSyntax],
// with what to escape: a port that is not a number; a '#', unless a field takes
// the fragment; and, if the authority holds a ':', a raw '@' anywhere after it but
// in a known option's value. That leaves one case: a password that holds "?name="
// for a known option, after digits or an '@', reads as a host and that option.
// An unknown option is named only if it is near a known name.
//
// # Marshal
//
// [Marshal] writes fields in their order and map keys sorted, lists of single
// values as t=a&t=b, and the rest as rows[0][sku], escaped as URLSearchParams
// does. It leaves out nil pointers, empty lists, absent Optionals, zero times, a
// false flag, and a zero that the field's own bounds, choices or type would refuse.
// It never leaves out a zero that a default would replace. A type is written by
// its [FormatFunc], else by AppendText or MarshalText, else by its kind.
//
// Unmarshal of the result gives the same value, except that empty equals nil, a
// default fills a nil pointer or an empty string, and an any, a time format or a
// custom type gives what its text carries. What cannot be written so is an error
// that names the field: NaN, a cycle, invalid UTF-8, an item that would split, a
// map key that would read as another, a row with nothing to write, a value that
// breaks its own tag, or a query past the limits. What Marshal has written will
// decode to the same value in every later release.
package qs
