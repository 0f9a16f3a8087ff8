package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"erkb/cli/render"
	"erkb/extractors"
	"erkb/extractors/repo"
)

// storeKnowledgeBase writes the knowledge base to its file, unless only the time in it would change.
func storeKnowledgeBase(result *extractors.Result) (changed bool, err error) {
	repository := result.Job.Repo
	file := repository.Settings.KnowledgeBasePath
	previous, err := previousKnowledgeBase(repository.Dir, file)
	if err != nil {
		return false, fmt.Errorf("cannot write the knowledge base to %s: %w", render.Printable(file), err)
	}
	var current bytes.Buffer
	current.Grow(len(previous))
	if err := render.JSON.Write(&current, result.KnowledgeBase, render.Options{}); err != nil {
		return false, err
	}
	if isSameKnowledgeBase(previous, current.Bytes()) {
		return false, nil
	}
	return true, writeInside(repository.Dir, file, writeBytes(current.Bytes()))
}

// previousKnowledgeBase also makes sure that the repository's settings cannot aim erkb at another file.
func previousKnowledgeBase(folder, configured string) ([]byte, error) {
	file, err := repo.Join(".", configured)
	if err != nil {
		return nil, err
	}
	if strings.Contains(strings.ToLower("/"+file+"/"), "/.git/") {
		return nil, errors.New("the path is inside .git")
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	info, err := root.Stat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	}
	previous, err := root.ReadFile(file)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	isOurs := bytes.Contains(previous, []byte(`"metadata"`)) && bytes.Contains(previous, []byte(`"generatedAt"`))
	if file != repo.DefaultKnowledgeBaseFile && len(bytes.TrimSpace(previous)) > 0 && !isOurs {
		return nil, errors.New("the file exists and is not a knowledge base; remove it, or change erKnowledgebasePath")
	}
	return previous, nil
}

func isSameKnowledgeBase(previous, current []byte) bool {
	if os.Getenv(epochVariable) != "" {
		return isSameText(previous, current)
	}
	aroundTime := func(text []byte) (before, after []byte) {
		before, after, _ = bytes.Cut(text, []byte(`"generatedAt": "`))
		_, after, _ = bytes.Cut(after, []byte(`"`))
		return before, after
	}
	oldHead, oldTail := aroundTime(previous)
	newHead, newTail := aroundTime(current)
	return isSameText(oldHead, newHead) && isSameText(oldTail, newTail)
}

// isSameText allows for git having changed a file's line ends on checkout.
func isSameText(stored, current []byte) bool {
	return bytes.Equal(stored, current) || len(stored) > len(current) && bytes.Equal(bytes.ReplaceAll(stored, []byte("\r\n"), []byte("\n")), current)
}

func writeBytes(content []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
}
