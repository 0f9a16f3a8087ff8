package repo

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Ext is a file's extension in lower case, with its dot.
func Ext(file string) string { return strings.ToLower(path.Ext(file)) }

// Join resolves a reference with either kind of slash against a folder. It fails with ErrOutside.
func Join(folder, reference string) (string, error) {
	reference = strings.ReplaceAll(reference, `\`, "/")
	joined := path.Join(folder, reference)
	hasDrive := len(reference) > 1 && reference[1] == ':'
	if path.IsAbs(reference) || hasDrive || !fs.ValidPath(strings.ToValidUTF8(joined, "_")) {
		return "", ErrOutside
	}
	return joined, nil
}

// Match reports whether a user's glob takes in a path, in any case. A glob that names a folder takes in all
// that is below it, and one without a slash matches at any depth.
func Match(glob, file string) bool {
	glob, file = strings.ToLower(cleanGlob(glob)), strings.ToLower(file)
	return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
}

func cleanGlob(glob string) string {
	glob = strings.TrimSuffix(strings.ReplaceAll(glob, `\`, "/"), "/")
	if !strings.Contains(glob, "/") {
		return "**/" + glob
	}
	return strings.TrimPrefix(path.Clean(glob), "/")
}

var testFolders = []string{
	"test", "tests", "testdata", "test-data", "test_data", "__tests__", "e2e",
	"fixture", "fixtures", "__fixtures__", "__mocks__", "testfixtures", "benchmarks", ".semgrep",
}

// InTestFolder reports whether a file or folder lies in a folder of tests or fixtures, such as "tests",
// "Shop.UnitTests" or "integration-tests". "spec", "samples" and "packages" are not such folders.
func InTestFolder(file string) bool {
	for part := range strings.SplitSeq(file, "/") {
		if isTestFolder(part) {
			return true
		}
	}
	return false
}

func isTestFolder(name string) bool {
	lower := strings.ToLower(name)
	if !strings.Contains(lower, "test") && !strings.Contains(lower, "fixture") {
		return slices.Contains(testFolders, lower)
	}
	if slices.Contains(testFolders, lower) || strings.HasSuffix(name, "Tests") || strings.Contains(name, ".Tests.") {
		return true
	}
	lastWord := lower[strings.LastIndexAny(lower, ".-_ ")+1:]
	return slices.Contains([]string{"test", "tests", "unittest", "unittests", "integrationtest", "fixtures"}, lastWord)
}
