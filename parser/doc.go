// Package parser splits and decodes query strings and urlencoded form bodies.
// It keeps order, duplicates and bare keys, and uses no reflection.
//
// # Syntax
//
// A query is split on '&', each pair on its first '=', and only then is the text
// unescaped. One leading '?' is dropped and empty pairs are skipped.
//
//	sort=price%26dir   one pair, with the value "price&dir"
//	search=E=mc2       the value "E=mc2"
//	flag               an empty value, and Bare
//	=x                 an empty key
//	q=C++              the value "C  "; a plus is %2B
//	off=100%           the value "100%": a '%' that starts no escape is itself
//	a=1;b=2            one pair: ';' is data
//	q=%FF              an error: text must be UTF-8 once unescaped
//
// [Options] changes the last four. Line ends inside a value stay as sent. With
// [ReplaceInvalid], pairs are those of the WHATWG URL standard's parser.
//
// Offsets count bytes from the start of the input, a leading '?' included.
package parser
