package parser_test

import (
	"fmt"

	"github.com/qs/qs/parser"
)

func ExampleParse() {
	pairs, err := parser.Parse(parser.Query("/search?q=a+b&debug&page=1#top"), parser.Options{})
	pairs.Set("page", "2")
	fmt.Println(pairs, err)
	// Output: q=a+b&debug&page=2 <nil>
}

func ExampleAll() {
	for pair, err := range parser.All("a=%C3%A9&b=%FF&c=3", parser.Options{}) {
		fmt.Printf("%q %v\n", pair.Value, err)
	}
	// Output:
	// "é" <nil>
	// "" parser: at byte 11: the input is not valid UTF-8
	// "3" <nil>
}
