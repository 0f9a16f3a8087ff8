package main

import (
	"fmt"
	"log"
	"os/exec"
	"slices"
	"syscall"
	"time"
)

// Each pair is run in turns until it has had this long, so that both meet the same noise.
const (
	budget           = 3 * time.Second
	minRuns, maxRuns = 3, 60
)

type timing struct {
	times  []time.Duration
	peakMB int64
}

func (t *timing) median() time.Duration {
	slices.Sort(t.times)
	return t.times[len(t.times)/2]
}

func (t *timing) run(command []string) {
	process := exec.Command(command[0], command[1:]...)
	start := time.Now()
	err := process.Run()
	t.times = append(t.times, time.Since(start))
	// Exit status 1 reports findings, or that grep found nothing.
	if err != nil && (process.ProcessState == nil || process.ProcessState.ExitCode() != 1 || command[0] == "node") {
		log.Fatalf("%v: %v", command, err)
	}
	t.peakMB = max(t.peakMB, process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss>>10)
}

func printHeader() {
	fmt.Println("| work | against | erkb | other | ratio | goal | erkb's peak |\n| --- | --- | --- | --- | --- | --- | --- |")
}

// compare prints the medians of two commands, after one run of erkb's to warm the file cache.
func compare(work, against, goal string, ours, theirs []string) {
	var own, other timing
	(&timing{}).run(ours)
	for start := time.Now(); len(own.times) < minRuns || len(own.times) < maxRuns && time.Since(start) < budget; {
		own.run(ours)
		other.run(theirs)
	}
	printRow(work, against, goal, &own, &other)
}

func printRow(work, against, goal string, own, other *timing) {
	ratio := float64(other.median()) / float64(own.median())
	verdict := fmt.Sprintf("%.2f× faster", ratio)
	if ratio < 1 {
		verdict = fmt.Sprintf("%.2f× the time", 1/ratio)
	}
	peak := ""
	if own.peakMB > 0 {
		peak = fmt.Sprintf("%d MB", own.peakMB)
	}
	fmt.Printf("| %s | %s | %s | %s | %s | %s | %s |\n", work, against, milliseconds(own), milliseconds(other), verdict, goal, peak)
}

func milliseconds(t *timing) string { return fmt.Sprintf("%.1f ms", t.median().Seconds()*1000) }
