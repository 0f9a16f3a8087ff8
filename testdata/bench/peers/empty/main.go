// Empty does nothing: its time is what any Go program costs.
package main

func main() {}
