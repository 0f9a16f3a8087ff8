package repo

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"erkb/model"
)

// skippedFolders hold build output, other people's code, or a tool's own files.
var skippedFolders = []string{"bin", "obj", "node_modules", "vendor", ".git", ".hg", ".svn", ".vs", "__pycache__", "site-packages"}

type walker struct {
	*Repo
	output string
	group  errgroup.Group
	lock   sync.Mutex
	found  []string // symbolic links
}

func (r *Repo) walk() {
	r.listings = map[string]uint32{}
	w := &walker{Repo: r, output: path.Base(r.knowledgeBaseFile())}
	w.group.SetLimit(runtime.GOMAXPROCS(0))
	w.visit(".", nil)
	_ = w.group.Wait()
	slices.Sort(r.Files)
	r.Diagnostics = model.SortDiagnostics(r.Diagnostics)
	r.addLinks(w.found)
}

func (w *walker) visit(folder string, ignore *ignoreFile) {
	entries, err := w.readFolder(folder)
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ".gitignore" }) {
		if text, err := w.Text(path.Join(folder, ".gitignore")); err == nil {
			ignore = parseIgnoreFile(folder, text.Content, ignore)
		}
	}
	prefix := strings.TrimPrefix(folder+"/", "./")
	var files, links []string
	for _, entry := range entries {
		name := entry.Name()
		file := prefix + name
		if entry.IsDir() && model.ContainsName(skippedFolders, name) || ignore.ignores(file, name, entry.IsDir()) || w.IsExcluded(file) {
			continue
		}
		switch {
		case entry.IsDir():
			if !w.group.TryGo(func() error { w.visit(file, ignore); return nil }) {
				w.visit(file, ignore)
			}
		case entry.Type().IsRegular():
			files = append(files, file)
		case entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0:
			links = append(links, file)
		}
	}

	listing := digest(entries, w.output)
	w.lock.Lock()
	defer w.lock.Unlock()
	w.Files = append(w.Files, files...)
	w.listings[folder] = listing
	w.found = append(w.found, links...)
	if err != nil {
		w.Diagnostics = append(w.Diagnostics,
			model.Warn(model.ReadIO, model.Location{File: folder}, "cannot list the folder: %v", cause(err)))
	}
}

// readFolder goes straight to the disk: the walk follows no link, and os.Root would open each parent in turn.
func (w *walker) readFolder(folder string) ([]fs.DirEntry, error) {
	if w.Dir == "" {
		return fs.ReadDir(w.store, folder)
	}
	return os.ReadDir(filepath.Join(w.Dir, folder))
}

// addLinks lists links to files inside the repository, unless the file would then be read twice.
func (r *Repo) addLinks(links []string) {
	r.links = map[string]bool{}
	for _, link := range links {
		if info, err := fs.Stat(r.store, link); err != nil || !info.Mode().IsRegular() {
			continue
		}
		target, _ := fs.ReadLink(r.store, link)
		if file, err := Join(path.Dir(link), target); err != nil || !r.Has(file) || Ext(file) != Ext(link) {
			r.links[link] = true
		}
	}
	for link := range r.links {
		r.Files = append(r.Files, link)
	}
	slices.Sort(r.Files)
}

// WalkAll visits every file below a folder, ignored or not.
func (r *Repo) WalkAll(folder string, visit func(file string) error) error {
	return fs.WalkDir(r.store, folder, func(file string, entry fs.DirEntry, err error) error {
		r.record(file)
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", file, cause(err))
		}
		if entry.IsDir() {
			return nil
		}
		return visit(file)
	})
}
