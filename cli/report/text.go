package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"erkb/cli/render"
	"erkb/extractors/inventory/sniff"
	"erkb/model"
)

// Text prints each finding as a compiler would, with its line and a caret, then the totals.
func (f *Findings) Text(w io.Writer, p Palette) {
	var file string
	var lines []string
	for _, d := range f.Diagnostics {
		colour := map[model.Severity]string{model.Error: red, model.Warning: yellow, model.Note: cyan}[d.Severity]
		place := render.Place(d.Location)
		if d.Offset > 0 {
			place += ":" + strconv.Itoa(d.Offset)
		}
		fmt.Fprintf(w, "%s: %s: %s %s\n", p.paint(bold, strings.TrimLeft(place, ": ")), p.paint(colour, string(d.Severity)), p.paint("", d.Message), p.paint(faint, "["+d.Rule+"]"))
		if d.File != file {
			file, lines = d.File, f.Lines(d.File)
		}
		if line, start, width := excerpt(lines, d); line != "" {
			number := strconv.Itoa(d.Line)
			fmt.Fprintf(w, "  %s | %s\n  %*s | %*s%s\n", number, p.paint("", line), len(number), "", start, "", p.paint(colour, "^"+strings.Repeat("~", width-1)))
		}
	}
	if len(f.Diagnostics) > 0 {
		fmt.Fprintln(w)
	}
	f.tally(w)
	fmt.Fprintln(w, f.totals())
}

// tally counts a long list by rule, the commonest first, so that a reader knows what to pass to --rule.
func (f *Findings) tally(w io.Writer) {
	const shortList = 20
	if len(f.Diagnostics) <= shortList {
		return
	}
	counts := map[string]int{}
	for _, d := range f.Diagnostics {
		counts[d.Rule]++
	}
	for _, rule := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) }) {
		fmt.Fprintf(w, "%6d  %s\n", counts[rule], rule)
	}
}

func (f *Findings) totals() string {
	counts := map[model.Severity]int{}
	for _, d := range f.Diagnostics {
		counts[d.Severity]++
	}
	var parts []string
	for _, severity := range []model.Severity{model.Error, model.Warning, model.Note} {
		if counts[severity] > 0 {
			parts = append(parts, render.Counted(counts[severity], string(severity)))
		}
	}
	if f.Baselined > 0 {
		return fmt.Sprintf("%s (%d in the baseline)", cmp.Or(strings.Join(parts, ", "), "No new findings"), f.Baselined)
	}
	return cmp.Or(strings.Join(parts, ", "), "No findings")
}

// excerpt returns the part of a finding's line to show, and the characters in it to mark.
func excerpt(lines []string, d model.Diagnostic) (text string, start, width int) {
	// A line too long to read is generated or compressed, and is not worth searching.
	const longestLine, shown, lead = 4000, 140, 40
	isAboutFile := d.Line == 1 && d.Offset == 0 && (d.Rule == model.ReadIO || strings.HasSuffix(d.Rule, "/missing-entity"))
	if d.Line < 1 || d.Line > len(lines) || len(lines[d.Line-1]) > longestLine || isAboutFile {
		return "", 0, 0
	}
	line := withoutSecrets(lines, d.Line-1)
	characters := []rune(strings.TrimRightFunc(line, unicode.IsSpace))
	if len(characters) == 0 {
		return "", 0, 0
	}
	start = min(faultStart(line, d), len(characters)-1)
	width = max(1, slices.IndexFunc(append(characters[start:len(characters):len(characters)], ' '), func(r rune) bool { return !isNamePart(r) }))
	from := 0
	if len(characters) > shown {
		from = max(0, start-lead)
	}
	characters = characters[from:min(len(characters), from+shown)]
	return string(characters), start - from, min(width, len(characters)-start+from)
}

func isNamePart(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '@'
}

// faultStart counts the characters before the fault: the offset, or the finding's name, or the line's first word.
func faultStart(line string, d model.Diagnostic) int {
	if d.Offset > 0 {
		return d.Offset - 1
	}
	for _, name := range []string{d.Column, d.Entity} {
		at := 0
		for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return !isNamePart(r) }) {
			if at += strings.Index(line[at:], word); strings.EqualFold(word, name) {
				return utf8.RuneCountInString(line[:at])
			}
			at += len(word)
		}
	}
	return utf8.RuneCountInString(line[:len(line)-len(strings.TrimLeftFunc(line, unicode.IsSpace))])
}

// withoutSecrets hides a line that may hold a credential. Below a line that names one, as in the rows of an
// INSERT, it masks what is quoted.
func withoutSecrets(lines []string, at int) string {
	const reach = 50
	line := lines[at]
	if mayHoldSecret(line) {
		return ""
	}
	first, last := strings.IndexByte(line, '\''), strings.LastIndexByte(line, '\'')
	if first < 0 || !slices.ContainsFunc(lines[max(0, at-reach):at], sniff.NamesSecret) {
		return line
	}
	if strings.Count(line, "'")%2 != 0 {
		return ""
	}
	return line[:first+1] + strings.Repeat("*", utf8.RuneCountInString(line[first+1:last])) + line[last:]
}

func mayHoldSecret(line string) bool {
	return sniff.NamesSecret(line) && strings.ContainsAny(line, `'"=:`) || sniff.Redact(line) != line ||
		strings.Contains(line, "://") && strings.Contains(line, "@")
}

// Markdown prints a table for a pull request or a job's summary.
func (f *Findings) Markdown(w io.Writer) {
	fmt.Fprintf(w, "### Schema checks\n\n%s.\n", f.totals())
	if len(f.Diagnostics) > 0 {
		fmt.Fprint(w, "\n| Severity | Place | Finding | Rule |\n| --- | --- | --- | --- |\n")
	}
	for _, d := range f.Diagnostics {
		fmt.Fprintf(w, "| %s | %s | %s | %s |\n", d.Severity, code(render.Place(d.Location)), code(d.Message), code(d.Rule))
	}
}
