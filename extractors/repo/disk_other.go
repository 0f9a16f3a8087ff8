//go:build !unix

package repo

import "os"

func openPlain(file string) (*os.File, error) { return os.Open(file) }

// StateOf goes by a file's size and the time of its last write.
func StateOf(file string) FileState {
	info, err := os.Stat(file)
	if err != nil {
		return FileState{}
	}
	return FileState{Size: info.Size(), Modified: info.ModTime().UnixNano(), Changed: info.ModTime().UnixNano()}
}
