// Package bind maps pairs onto Go values and back. Programs use it through
// packages qs and qshttp, which document the rules. Apart from the types that qs
// aliases, its exports serve those two packages and may change.
//
// A type is compiled once into a plan. Decoding then takes three steps:
//
//  1. Resolve: follow a key through the plan to a route, changing nothing.
//  2. Place: file the pair along that route in a tree of nodes.
//  3. Store: when all pairs are in, write the tree to the destination.
//
// The tree makes the result independent of the order of the keys, and gives each
// list and map its exact size. That is the general way, and it holds every rule.
// Shortcuts, runs and the outline take the usual pairs past it, and hand over
// whatever is unusual.
package bind
