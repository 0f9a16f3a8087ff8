package cli

import (
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"erkb/extractors"
	"erkb/extractors/repo"
)

// freshness is what --if-stale keeps between runs. It holds a machine's own paths and times, so it lives in
// the user's cache and not in the knowledge base. Without it a run extracts in full and compares.
type freshness struct {
	Program repo.FileState
	Stamp   *repo.Stamp
	// File is the knowledge base's path as it is configured.
	File string
}

func freshnessFile(target string, options extractors.Options) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder, err := os.Getwd()
	key := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %#v", folder, target, os.Getenv(epochVariable), options))
	return filepath.Join(cache, "erkb", fmt.Sprintf("%x", key[:12])), err
}

func programState() repo.FileState {
	program, _ := os.Executable()
	return repo.StateOf(program)
}

func knownToBeFresh(target string, options extractors.Options) (file string, isFresh bool) {
	name, err := freshnessFile(target, options)
	if err != nil {
		return "", false
	}
	handle, err := os.Open(name)
	if err != nil {
		return "", false
	}
	defer handle.Close()
	var known freshness
	isFresh = gob.NewDecoder(handle).Decode(&known) == nil && known.Program == programState() && known.Stamp.IsCurrent()
	return known.File, isFresh
}

// rememberFresh may fail unnoticed: that costs the next run only time.
func rememberFresh(target string, options extractors.Options, repository *repo.Repo) {
	name, err := freshnessFile(target, options)
	if err != nil {
		return
	}
	known := freshness{Program: programState(), Stamp: repository.Stamp(), File: repository.Settings.KnowledgeBasePath}
	file, _ := repo.Join(".", known.File)
	written := filepath.Join(repository.Dir, file)
	known.Stamp.Entries = append(known.Stamp.Entries, repo.StampEntry{Path: written, State: repo.StateOf(written)})
	_ = writeFile(name, func(w io.Writer) error { return gob.NewEncoder(w).Encode(known) })
}
