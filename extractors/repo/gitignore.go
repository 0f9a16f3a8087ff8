package repo

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// ignoreFile is one .gitignore. Visual Studio's has some 300 patterns and each entry of the walk must be
// tried against them, so they are filed under the last byte that they can match.
type ignoreFile struct {
	parent     *ignoreFile
	prefix     string
	byLastByte [256][]*ignorePattern
}

type ignorePattern struct {
	glob string
	// literal is text that any match holds.
	literal                        string
	anchored, onlyFolders, negated bool
}

var escapeBraces = strings.NewReplacer("{", `\{`, "}", `\}`)

func parseIgnoreFile(folder, text string, parent *ignoreFile) *ignoreFile {
	file := &ignoreFile{parent: parent, prefix: strings.TrimPrefix(folder+"/", "./")}
	for line := range strings.SplitSeq(text, "\n") {
		pattern := parseIgnorePattern(line)
		if pattern == nil {
			continue
		}
		if last := pattern.glob[len(pattern.glob)-1]; !strings.ContainsRune("*?]", rune(last)) {
			file.byLastByte[last] = append(file.byLastByte[last], pattern)
			continue
		}
		for last := range file.byLastByte {
			file.byLastByte[last] = append(file.byLastByte[last], pattern)
		}
	}
	return file
}

func parseIgnorePattern(line string) *ignorePattern {
	if !strings.HasSuffix(line, `\ `) {
		line = strings.TrimRight(line, " ")
	}
	if strings.HasPrefix(line, "#") {
		return nil
	}
	pattern := &ignorePattern{}
	line, pattern.negated = strings.CutPrefix(line, "!")
	line, pattern.onlyFolders = strings.CutSuffix(line, "/")
	pattern.anchored = strings.Contains(line, "/")
	if strings.HasSuffix(line, "/**") {
		line += "/*" // git's "a/**" is what is inside a, not a itself
	}
	pattern.glob = escapeBraces.Replace(strings.TrimPrefix(line, "/"))
	if pattern.glob == "" || !doublestar.ValidatePattern(pattern.glob) {
		return nil
	}
	pattern.literal = longestLiteral(pattern.glob)
	return pattern
}

func longestLiteral(glob string) string {
	longest, start, inClass := "", 0, false
	for i := 0; i <= len(glob); i++ {
		if i < len(glob) && !inClass && !strings.ContainsRune(`*?[\/`, rune(glob[i])) {
			continue
		}
		if i-start > len(longest) {
			longest = glob[start:i]
		}
		start = i + 1
		inClass = i < len(glob) && (glob[i] == '[' || inClass && glob[i] != ']')
	}
	return longest
}

// ignores applies git's order: the nearest file decides, and in it the last pattern that matches.
func (f *ignoreFile) ignores(file, name string, isFolder bool) bool {
	for ; f != nil; f = f.parent {
		patterns := f.byLastByte[name[len(name)-1]]
		for i := len(patterns) - 1; i >= 0; i-- {
			pattern, subject := patterns[i], name
			if pattern.anchored {
				subject = file[len(f.prefix):]
			}
			if (isFolder || !pattern.onlyFolders) && strings.Contains(subject, pattern.literal) &&
				doublestar.MatchUnvalidated(pattern.glob, subject) {
				return !pattern.negated
			}
		}
	}
	return false
}
