//go:build unix

package repo

import "golang.org/x/sys/unix"

// StateOf includes the time of the last change of status, which no copy or archive can set back.
func StateOf(file string) FileState {
	var status unix.Stat_t
	if unix.Stat(file, &status) != nil {
		return FileState{}
	}
	return FileState{Size: status.Size, Modified: status.Mtim.Nano(), Changed: status.Ctim.Nano()}
}
