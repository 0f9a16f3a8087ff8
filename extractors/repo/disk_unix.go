//go:build unix

package repo

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// openPlain is os.Open without the five system calls that try to make the file pollable.
func openPlain(file string) (*os.File, error) {
	for {
		descriptor, err := unix.Open(file, unix.O_RDONLY|unix.O_CLOEXEC, 0)
		if err == nil {
			return os.NewFile(uintptr(descriptor), file), nil
		}
		if !errors.Is(err, unix.EINTR) {
			return nil, err
		}
	}
}

// StateOf includes the time of the last change of status, which no copy or archive can set back.
func StateOf(file string) FileState {
	var status unix.Stat_t
	if unix.Stat(file, &status) != nil {
		return FileState{}
	}
	return FileState{Size: status.Size, Modified: status.Mtim.Nano(), Changed: status.Ctim.Nano()}
}
