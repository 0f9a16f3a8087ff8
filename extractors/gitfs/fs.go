package gitfs

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// FS is the whole tree of one revision. It is safe for concurrent use.
type FS struct {
	entries map[string]*entry
	stores  []*objects
}

// entry is a file, a folder or a link. It is its own fs.DirEntry and fs.FileInfo.
type entry struct {
	// file is the path in its own repository.
	file     string
	mode     fs.FileMode
	id       string
	store    *objects
	size     int64
	children []fs.DirEntry
	// fault is why a submodule cannot be listed.
	fault error
}

func (e *entry) Name() string               { return path.Base(e.file) }
func (e *entry) IsDir() bool                { return e.mode.IsDir() }
func (e *entry) Type() fs.FileMode          { return e.mode.Type() }
func (e *entry) Mode() fs.FileMode          { return e.mode }
func (e *entry) Info() (fs.FileInfo, error) { return e, nil }
func (e *entry) ModTime() time.Time         { return time.Time{} }
func (e *entry) Sys() any                   { return nil }

// Size is known only to an open file, since asking for every size would read every object.
func (e *entry) Size() int64 { return e.size }

// Open lists a revision of the repository that holds the folder, and of its submodules that are checked out.
// The caller must Close the result.
func Open(folder, revision string) (*FS, error) {
	id, err := Resolve(folder, revision)
	if err != nil {
		return nil, err
	}
	f := &FS{entries: map[string]*entry{".": {file: ".", mode: fs.ModeDir}}}
	return f, f.mount(".", folder, id)
}

func (f *FS) mount(at, folder, id string) error {
	listing, err := output(folder, "ls-tree", "-r", "-t", "-z", "--full-tree", id)
	if err != nil {
		return err
	}
	store := newObjects(folder)
	f.stores = append(f.stores, store)
	for record := range strings.SplitSeq(listing, "\x00") {
		facts, file, _ := strings.Cut(record, "\t")
		fields := strings.Fields(facts)
		parent := f.entries[path.Dir(path.Join(at, file))]
		if len(fields) != 3 || parent == nil || !fs.ValidPath(strings.ToValidUTF8(file, "_")) || f.entries[path.Join(at, file)] != nil {
			continue
		}
		e := &entry{file: file, id: fields[2], store: store}
		f.entries[path.Join(at, file)], parent.children = e, append(parent.children, e)
		switch fields[0] {
		case "040000":
			e.mode = fs.ModeDir
		case "120000":
			e.mode = fs.ModeSymlink
		case "160000":
			e.mode, e.fault = fs.ModeDir, f.mountSubmodule(path.Join(at, file), e)
		}
	}
	return nil
}

// mountSubmodule leaves one that is not checked out empty, as it is in the working tree.
func (f *FS) mountSubmodule(at string, e *entry) error {
	if !e.store.checkout.hasSubmodule(e.file) {
		return nil
	}
	if err := f.mount(at, filepath.Join(e.store.checkout.root.Name(), e.file), e.id); err != nil {
		return fmt.Errorf("the submodule lacks the commit %.8s: %w", e.id, err)
	}
	return nil
}

// Close ends the git processes.
func (f *FS) Close() {
	for _, store := range f.stores {
		store.close()
	}
}

// Sub is the part of the tree below a folder. No link leads out of it.
func (f *FS) Sub(folder string) fs.FS { return subtree{f.entries, folder} }

type subtree struct {
	entries map[string]*entry
	root    string
}

var errOutside = errors.New("the link leads out of the folder")

// find follows the links on a path, the last one only if asked.
func (s subtree) find(name string, followsLast bool) (*entry, error) {
	const mostLinks = 40
	for range mostLinks {
		if !fs.ValidPath(strings.ToValidUTF8(name, "_")) {
			return nil, errOutside
		}
		known := name
		for s.entries[path.Join(s.root, known)] == nil && known != "." {
			known = path.Dir(known)
		}
		switch e := s.entries[path.Join(s.root, known)]; {
		case e == nil || known != name && e.mode != fs.ModeSymlink:
			return nil, fs.ErrNotExist
		case known == name && (e.mode != fs.ModeSymlink || !followsLast):
			return e, nil
		default:
			target, err := e.target()
			if err != nil || path.IsAbs(target) {
				return nil, errors.Join(err, errOutside)
			}
			name = path.Join(path.Dir(known), target, name[len(known):])
		}
	}
	return nil, errors.New("too many links")
}

func (e *entry) target() (string, error) {
	const longestPath = 4096
	content, _, err := e.store.open(e.file, e.id)
	if err != nil {
		return "", err
	}
	defer content.Close()
	target, err := io.ReadAll(io.LimitReader(content, longestPath))
	return string(target), err
}

func (s subtree) Open(name string) (fs.File, error) {
	e, err := s.find(name, true)
	if err != nil {
		return nil, err
	}
	opened := &file{ReadCloser: io.NopCloser(strings.NewReader("")), info: *e}
	if !e.IsDir() {
		if opened.ReadCloser, opened.info.size, err = e.store.open(e.file, e.id); err != nil {
			return nil, err
		}
	}
	return opened, nil
}

func (s subtree) Stat(name string) (fs.FileInfo, error) { return info(s.find(name, true)) }

func (s subtree) Lstat(name string) (fs.FileInfo, error) { return info(s.find(name, false)) }

func info(e *entry, err error) (fs.FileInfo, error) {
	if err != nil {
		return nil, err
	}
	return e, nil
}

func (s subtree) ReadLink(name string) (string, error) {
	e, err := s.find(name, false)
	if err != nil {
		return "", err
	}
	if e.mode != fs.ModeSymlink {
		return "", fs.ErrInvalid
	}
	return e.target()
}

func (s subtree) ReadDir(name string) ([]fs.DirEntry, error) {
	e, err := s.find(name, true)
	if err != nil {
		return nil, err
	}
	return slices.SortedFunc(slices.Values(e.children), func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }), e.fault
}

type file struct {
	io.ReadCloser
	info entry
}

func (f *file) Stat() (fs.FileInfo, error) { return &f.info, nil }
