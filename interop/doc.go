// Package interop holds the tests that need other programs: a browser, web
// frameworks, database drivers, npm's qs and the go command. It is a module of
// its own, so that the library depends on none of them.
package interop
