package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"erkb/cli/render"
	"erkb/extractors"
	"erkb/extractors/gitfs"
	"erkb/extractors/repo"
	"erkb/model"
	"erkb/model/snapshot"
)

// side is one of the two schemas that diff compares.
type side struct {
	argument string
	// revision is empty for a path on disk. Otherwise git runs in folder, and within is a path from the top
	// of the revision.
	revision, folder, within string
	// mayBeAbsent is set where the user did not name the path: a folder that a revision lacks is an empty schema.
	mayBeAbsent bool

	schema *snapshot.Snapshot
	unread []model.Diagnostic
}

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}

func locateSides(arguments []string) ([]*side, error) {
	if len(arguments) == 1 {
		var err error
		if arguments, err = bothEnds(arguments[0]); err != nil {
			return nil, err
		}
	}
	sides := []*side{{argument: arguments[0]}, {argument: arguments[1]}}
	for i, s := range sides {
		if exists(s.argument) {
			continue
		}
		if err := s.locateRevision(sides[1-i].argument); err != nil {
			return nil, fmt.Errorf("cannot read %s: there is no such file or folder, and %w", s.argument, err)
		}
	}
	return sides, nil
}

// bothEnds reads a lone argument as git does: "A..B", "A...B" from where B left A, or a side to hold
// against the working tree.
func bothEnds(argument string) ([]string, error) {
	from, to, isRange := strings.Cut(argument, "..")
	if !isRange || exists(argument) || strings.ContainsAny(from+to[:min(1, len(to))], `:\`) || strings.HasPrefix(to, "/") {
		return []string{argument, "."}, nil
	}
	to, fromBase := strings.CutPrefix(to, ".")
	from, to = cmp.Or(from, "HEAD"), cmp.Or(to, "HEAD")
	if fromBase {
		base, err := gitfs.MergeBase(".", from, to)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", argument, err)
		}
		from = base
	}
	return []string{from + ":./", to + ":./"}, nil
}

// locateRevision takes from a revision the path after its colon, or else the other side's path, or else the
// current folder.
func (s *side) locateRevision(other string) error {
	revision, within, hasPath := strings.Cut(s.argument, ":")
	s.revision, s.folder = revision, "."
	name, isKnown := ".", false
	if info, err := os.Stat(other); err == nil && !hasPath && repo.Ext(other) != ".json" {
		folder, file := other, "."
		if !info.IsDir() {
			folder, file = filepath.Dir(other), filepath.Base(other)
		}
		if _, err := gitfs.Resolve(folder, revision); err == nil {
			s.folder, name, isKnown = folder, file, true
		}
	}
	if !isKnown {
		if _, err := gitfs.Resolve(s.folder, revision); err != nil {
			return err
		}
	}
	prefix, err := gitfs.Prefix(s.folder)
	within = filepath.ToSlash(within)
	if hasPath && !strings.HasPrefix(within, "./") && !strings.HasPrefix(within, "../") {
		prefix = "."
	}
	s.within, s.mayBeAbsent = path.Join(prefix, name, within), !hasPath || within == "./"
	s.argument = strings.TrimSuffix(s.argument, ":./")
	return err
}

func (s *side) read(options extractors.Options) error {
	if s.revision == "" {
		repository, err := repo.Open(s.argument, options.Exclude)
		if err != nil {
			return err
		}
		defer repository.Close()
		return s.extract(repository, options)
	}
	tree, err := gitfs.Open(s.folder, s.revision)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", s.argument, err)
	}
	defer tree.Close()
	folder, named := s.within, ""
	switch info, err := fs.Stat(tree.Sub("."), s.within); {
	case errors.Is(err, fs.ErrNotExist) && s.mayBeAbsent:
		s.schema = &snapshot.Snapshot{}
		return nil
	case err != nil:
		return fmt.Errorf("cannot read %s: %w", s.argument, err)
	case !info.IsDir():
		folder, named = path.Dir(s.within), path.Base(s.within)
	}
	repository, err := repo.OpenFS(tree.Sub(folder), named, options.Exclude)
	if err != nil {
		return fmt.Errorf("in %s: %w", s.argument, err)
	}
	return s.extract(repository, options)
}

func (s *side) extract(repository *repo.Repo, options extractors.Options) (err error) {
	if repo.Ext(repository.Named) == ".json" {
		text, err := repository.Stored(repository.Named)
		if err == nil && (repository.Named == snapshot.DefaultFile || snapshot.IsSnapshot(text.Content)) {
			if s.schema, err = parseSnapshot(s.argument, text, snapshot.Parse); err == nil && options.Database != "" {
				err = s.schema.KeepOnly(options.Database)
			}
			return err
		}
	}
	result, err := extractors.RunOn(repository, options)
	if err != nil {
		return fmt.Errorf("in %s: %w", s.argument, err)
	}
	s.schema, s.unread = snapshot.Of(result.KnowledgeBase), unread(result.KnowledgeBase)
	switch {
	case repository.Named == "" || !result.IsEmpty():
		return nil
	case len(s.unread) > 0:
		return fmt.Errorf("cannot read %s: %s: %s", s.argument, render.Place(s.unread[0].Location), render.Printable(s.unread[0].Message))
	case repo.Ext(repository.Named) == ".json":
		return fmt.Errorf("cannot read %s: it is neither a snapshot nor a schema", s.argument)
	}
	return nil
}
