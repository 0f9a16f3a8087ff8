// Package repo lists a repository's files and is the one way to open them. No path leads out of it.
package repo

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/encoding"

	"erkb/model"
)

// ErrOutside marks a path that leads out of the repository.
var ErrOutside = errors.New("the path leads out of the repository")

// Repo is a repository's files at one moment. It is safe for concurrent use.
type Repo struct {
	// Dir is the absolute path of the root. It is empty for a repository that is not on disk.
	Dir string
	// Named is the file that the user gave in place of a folder, or "".
	Named    string
	Settings Settings
	// Files holds what the walk found, in order of path. Do not change it.
	Files []string
	// Diagnostics tells of folders that could not be listed.
	Diagnostics []model.Diagnostic

	store       fs.FS
	root        *os.Root
	encoding    encoding.Encoding
	exclude     []string
	byExtension map[string][]string
	links       map[string]bool
	folded      func() map[string]string

	// started and listings are what Stamp needs of the walk.
	started  time.Time
	listings map[string]uint32

	mutex  sync.Mutex
	opened map[string]bool
}

// Open walks a folder. Given a file it lists that file alone, or the file's folder if it is a project,
// and includes are still found beside it. The caller must Close the result.
func Open(target string, exclude []string) (*Repo, error) {
	r, err := Locate(target)
	if err != nil {
		return nil, err
	}
	if err := r.List(exclude); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Locate is Open without the walk: it finds the root and reads the settings.
func Locate(target string) (*Repo, error) {
	info, err := os.Stat(target)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", target, cause(err))
	}
	r := &Repo{started: time.Now()}
	if r.Dir, err = filepath.Abs(target); err != nil {
		return nil, err
	}
	if !info.IsDir() {
		// The user chose this file, so a link to it is theirs to follow.
		if r.Dir, err = filepath.EvalSymlinks(r.Dir); err != nil {
			return nil, err
		}
		r.Dir, r.Named = filepath.Dir(r.Dir), filepath.Base(r.Dir)
	}
	if r.root, err = os.OpenRoot(r.Dir); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", target, cause(err))
	}
	r.store = r.root.FS()
	if err := r.readSettings(); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// OpenFS is Open for files that are not on disk, such as a git revision. Named is one file at its root, or "".
func OpenFS(store fs.FS, named string, exclude []string) (*Repo, error) {
	r := &Repo{store: store, Named: named}
	if err := r.readSettings(); err != nil {
		return nil, err
	}
	return r, r.List(exclude)
}

// List walks a located repository, leaving out what the globs and the settings exclude.
func (r *Repo) List(exclude []string) error {
	for _, glob := range slices.Concat(exclude, r.Settings.Exclude) {
		if !doublestar.ValidatePattern(cleanGlob(glob)) {
			return fmt.Errorf("cannot exclude %q: it is not a valid glob", glob)
		}
		r.exclude = append(r.exclude, glob)
	}
	if r.Named != "" && !strings.HasSuffix(Ext(r.Named), "proj") {
		r.Files = []string{r.Named}
		r.links = map[string]bool{}
	} else {
		r.walk()
		// What erkb wrote last time is no source, and must not make this run differ from that one.
		if at, found := slices.BinarySearch(r.Files, r.knowledgeBaseFile()); found {
			r.Files = slices.Delete(r.Files, at, at+1)
		}
	}
	r.byExtension = map[string][]string{}
	for _, file := range r.Files {
		r.byExtension[Ext(file)] = append(r.byExtension[Ext(file)], file)
	}
	r.folded = sync.OnceValue(func() map[string]string {
		folded := make(map[string]string, len(r.Files))
		for _, file := range r.Files {
			folded[strings.ToLower(file)] = file
		}
		return folded
	})
	return nil
}

func (r *Repo) knowledgeBaseFile() string {
	file, _ := Join(".", r.Settings.KnowledgeBasePath)
	return file
}

// Close releases the root folder.
func (r *Repo) Close() {
	if r.root != nil {
		_ = r.root.Close()
	}
}

// WithExt returns the files that have one of the lower-case extensions (".sql"), in order of path.
func (r *Repo) WithExt(extensions ...string) []string {
	var files []string
	for _, extension := range extensions {
		files = append(files, r.byExtension[extension]...)
	}
	if len(extensions) > 1 {
		slices.Sort(files)
	}
	return files
}

// Under returns the files in a folder and below it. Do not change the result.
func (r *Repo) Under(folder string) []string {
	if folder == "." {
		return r.Files
	}
	start, _ := slices.BinarySearch(r.Files, folder+"/")
	end, _ := slices.BinarySearch(r.Files, folder+"0") // "0" follows "/"
	return r.Files[start:end:end]
}

// Has reports whether the walk listed the file.
func (r *Repo) Has(file string) bool {
	_, found := slices.BinarySearch(r.Files, file)
	return found
}

// IsExcluded reports whether the user asked to leave the file out.
func (r *Repo) IsExcluded(file string) bool {
	return slices.ContainsFunc(r.exclude, func(glob string) bool { return Match(glob, file) })
}

// Resolve finds the file that a project or an include names, as Windows would: with either slash and in any
// case. The file need not be one that the walk listed. The error is ErrOutside or fs.ErrNotExist, and with
// the latter the cleaned path is still returned.
func (r *Repo) Resolve(folder, reference string) (string, error) {
	file, err := Join(folder, reference)
	if err != nil || r.Has(file) {
		return file, err
	}
	if listed, found := r.folded()[strings.ToLower(file)]; found {
		return listed, nil
	}
	return r.findUnlisted(file)
}

func (r *Repo) findUnlisted(file string) (string, error) {
	found := "."
	for part := range strings.SplitSeq(file, "/") {
		if _, err := fs.Lstat(r.store, path.Join(found, part)); err != nil {
			entries, _ := fs.ReadDir(r.store, found)
			at := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), part) })
			if at < 0 {
				r.record(file)
				return file, fs.ErrNotExist
			}
			part = entries[at].Name()
		}
		found = path.Join(found, part)
	}
	return found, nil
}

func (r *Repo) record(file string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.opened == nil {
		r.opened = map[string]bool{}
	}
	r.opened[file] = true
}

// cause strips the operation and the absolute path from an error of the file system.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
