package repo

import (
	"hash/crc32"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// Stamp tells cheaply whether a run would now read anything different. It asks the file system about the
// files that were read and the folders that were listed, and opens none of those that are untouched.
// It may call a repository changed that is not, but never the reverse.
type Stamp struct {
	Entries []StampEntry
	// Output is the name of the file that erkb writes, which listings leave out.
	Output string
}

// StampEntry is one file or folder, by its absolute path.
type StampEntry struct {
	Path  string
	State FileState
	// Listing is the digest of a folder's names. It is 0 for a file.
	Listing uint32
}

// FileState changes whenever a file does. That of a missing file is zero.
type FileState struct {
	Size, Modified, Changed int64
}

// unknown is the state of a file that may have changed after it was read. It equals no real state.
var unknown = FileState{Size: -1}

// Stamp records what the run has read so far.
func (r *Repo) Stamp() *Stamp {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	stamp := &Stamp{Output: path.Base(r.knowledgeBaseFile())}
	add := func(file string, listing uint32) {
		if !filepath.IsAbs(file) {
			file = filepath.Join(r.Dir, file)
		}
		stamp.Entries = append(stamp.Entries, StampEntry{file, settledState(file, r.started), listing})
	}
	for folder, listing := range r.listings {
		add(folder, listing)
	}
	for file := range r.opened {
		add(file, 0)
	}
	return stamp
}

// DependOn makes the stamp cover what was read from another folder.
func (r *Repo) DependOn(other *Repo) {
	for _, entry := range other.Stamp().Entries {
		r.record(entry.Path)
	}
}

// settledState is unknown for a file that changed so near the moment that a later change could get the same time.
func settledState(file string, moment time.Time) FileState {
	state := StateOf(file)
	tick := 20 * time.Millisecond
	if state.Changed%int64(time.Second) == 0 {
		tick = 2 * time.Second // FAT, and some network drives
	}
	if state.Changed > moment.Add(-tick).UnixNano() {
		return unknown
	}
	return state
}

// IsCurrent reports whether nothing has changed. It is not safe for concurrent use.
func (s *Stamp) IsCurrent() bool {
	const entriesPerTask = 256
	var group errgroup.Group
	for entries := range slices.Chunk(s.Entries, entriesPerTask) {
		group.Go(func() error {
			for i := range entries {
				if !entries[i].isCurrent(s.Output) {
					return fs.ErrInvalid
				}
			}
			return nil
		})
	}
	return group.Wait() == nil
}

func (e *StampEntry) isCurrent(output string) bool {
	if StateOf(e.Path) == e.State {
		return true
	}
	if e.Listing == 0 {
		return false
	}
	// A folder's time also moves when a file comes and goes, as an editor's and erkb's own do.
	state := settledState(e.Path, time.Now())
	entries, err := os.ReadDir(e.Path)
	if err != nil || digest(entries, output) != e.Listing {
		return false
	}
	e.State = state
	return true
}

func digest(entries []fs.DirEntry, output string) uint32 {
	var names []byte
	for _, entry := range entries {
		if output == "" || !strings.HasPrefix(entry.Name(), output) {
			names = append(append(names, entry.Name()...), '/', byte(entry.Type()>>24))
		}
	}
	return crc32.ChecksumIEEE(names) | 1
}

// OpenedCount grows when a stamp would cover more files.
func (r *Repo) OpenedCount() int {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return len(r.opened)
}
