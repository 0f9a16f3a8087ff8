package main

/*
#include <sys/prctl.h>

// While a goroutine is in C, Go's monitor thread wakes every 20 microseconds, which takes up to a tenth of a run
// that parses on every core. A thread inherits its timer slack, so this must happen before Go starts any.
__attribute__((constructor)) static void relax_timers(void) {
  const unsigned long two_milliseconds = 2000000;
  prctl(PR_SET_TIMERSLACK, two_milliseconds);
}
*/
import "C"
