package check

import (
	"runtime"
	"slices"
	"strings"
	"sync"

	"erkb/model"
)

const ignoreMark = "erkb:ignore"

// wholeFile stands for every line in ignores.
const wholeFile = 0

// ignores holds the globs of the rules that a file's comments switch off, by line.
type ignores map[int][]string

func (i ignores) has(line int, rule string) bool {
	return slices.ContainsFunc(i[line], func(glob string) bool { return Matches(glob, rule) })
}

func (c *Checker) dropIgnored(kb *model.KnowledgeBase, diagnostics []model.Diagnostic) []model.Diagnostic {
	comments := c.readComments(diagnostics)
	if len(comments) == 0 {
		return diagnostics
	}
	lookup := model.NewLookup(&model.Schema{Entities: kb.Entities})
	return slices.DeleteFunc(diagnostics, func(d model.Diagnostic) bool {
		for _, at := range placesOf(d) {
			inFile := comments[at.File]
			if inFile == nil {
				continue
			}
			lines := []int{wholeFile}
			for line := at.Line; line <= max(at.Line, at.EndLine); line++ {
				lines = append(lines, line)
			}
			if entity := lookup.Entity(d.Database, d.Schema, d.Entity); entity != nil {
				for _, origin := range entity.Sources {
					if origin.File == at.File {
						lines = append(lines, origin.Line)
					}
				}
			}
			if slices.ContainsFunc(lines, func(line int) bool { return inFile.has(line, d.Rule) }) {
				return true
			}
		}
		return false
	})
}

// placesOf lists where a comment can switch a finding off: a drift has two sides.
func placesOf(d model.Diagnostic) []model.Location {
	if d.Related != nil && Family(d.Rule) == "drift" {
		return []model.Location{d.Location, *d.Related}
	}
	return []model.Location{d.Location}
}

// readComments returns the ignores of the findings' files that have any.
func (c *Checker) readComments(diagnostics []model.Diagnostic) map[string]ignores {
	if c.config.Scan == nil {
		return nil
	}
	var files []string
	for _, d := range diagnostics {
		for _, at := range placesOf(d) {
			files = append(files, at.File)
		}
	}
	slices.Sort(files)
	files = slices.Compact(files)
	comments := map[string]ignores{}
	var lock sync.Mutex
	var readers sync.WaitGroup
	for share := range slices.Chunk(files, 1+len(files)/runtime.GOMAXPROCS(0)) {
		readers.Go(func() {
			for _, file := range share {
				// A file that cannot be read has no comments, and its reader has said why.
				_ = c.config.Scan(file, func(content string) {
					if strings.Contains(content, ignoreMark) {
						lock.Lock()
						defer lock.Unlock()
						comments[file] = c.parseComments(content)
					}
				})
			}
		})
	}
	readers.Wait()
	return comments
}

// parseComments gives a comment that follows code to its own line, and one that stands alone to the next
// line of code.
func (c *Checker) parseComments(content string) ignores {
	found := ignores{}
	var pending []string
	number := 0
	for line := range strings.Lines(content) {
		number++
		line = strings.TrimSpace(line)
		var globs []string
		if _, rest, isMarked := strings.Cut(line, ignoreMark); isMarked {
			if rest, isWide := strings.CutPrefix(rest, "-file"); isWide {
				found[wholeFile] = append(found[wholeFile], c.namedRules(rest)...)
			} else {
				globs = c.namedRules(rest)
			}
		}
		if isComment(line) {
			pending = slices.Compact(slices.Sorted(slices.Values(append(pending, globs...))))
		}
		if len(pending)+len(globs) > 0 {
			found[number] = slices.Concat(pending, globs)
		}
		if !isComment(line) && !isAnnotation(line) {
			pending = nil
		}
	}
	return found
}

// namedRules reads rules up to the first word that is none, where the author's reason starts.
func (c *Checker) namedRules(text string) (globs []string) {
	text, _, _ = strings.Cut(text, " */")
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ' ' || r == ',' || r == '\t' }) {
		word = strings.TrimSuffix(strings.TrimSuffix(word, "*/"), ":")
		if !slices.ContainsFunc(c.rules, func(rule Rule) bool { return Matches(word, rule.Name) }) {
			break
		}
		globs = append(globs, strings.Clone(word))
	}
	return globs
}

func isComment(line string) bool {
	if _, after, isClosed := strings.Cut(line, "*/"); isClosed && after != "" {
		return false
	}
	return line == "" || slices.ContainsFunc([]string{"--", "//", "/*", "*", "#", "%%", "'", "<!--"}, func(opener string) bool { return strings.HasPrefix(line, opener) })
}

// isAnnotation reports whether the line is an attribute or a decorator of what follows.
func isAnnotation(line string) bool {
	return strings.HasPrefix(line, "[") && strings.HasSuffix(line, "]") && !strings.Contains(line, "] ") ||
		strings.HasPrefix(line, "@") && strings.HasSuffix(line, ")")
}
