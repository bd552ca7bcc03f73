package main

// untuned returns inputs that are there to be timed and not profiled, so that
// they show what a stranger can expect. Move one to workloads before tuning to it.
func untuned() []workload { return requests()[:1] }
