package plantuml

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/diagram"
	"erkb/extractors/repo"
	"erkb/model"
)

// The limits of expanding one file.
const (
	maxNesting   = 64
	maxSteps     = 5_000_000
	maxExpansion = repo.MaxTextSize
)

// budget is what the diagrams of one file may still spend.
type budget struct{ steps, bytes int }

// preprocessor expands includes, macros and conditions.
type preprocessor struct {
	repo *repo.Repo
	*budget
	macros    map[string][]*macro
	variables map[string]string
	// locals are the arguments of the running procedure or function, and result is what it returns.
	locals map[string]string
	result *string
	// call is the place to which the lines of a running procedure are credited.
	call    *model.Location
	current line
	nesting int
	// including holds the targets that are being read, and false for those that have been.
	including map[string]bool
	stopped   bool
	// guessed is set by a built-in function that erkb does not have.
	guessed bool

	output []line
	files  []string
	faults []model.Diagnostic
}

func preprocess(repository *repo.Repo, lines []line, remaining *budget) *preprocessor {
	p := &preprocessor{repo: repository, budget: remaining, macros: map[string][]*macro{}, variables: map[string]string{}, including: map[string]bool{}}
	if len(lines) > 0 {
		p.including[lines[0].at.File+"!"] = true
	}
	p.run(lines)
	return p
}

func (p *preprocessor) warn(rule, format string, args ...any) {
	p.faults = diagram.Report(p.faults, model.Warn(rule, p.current.at, format, args...))
}

// spend reports whether the work may go on.
func (p *preprocessor) spend(bytes int) bool {
	p.steps--
	p.bytes -= bytes
	if !p.stopped && (p.steps < 0 || p.bytes < 0 || p.nesting > maxNesting) {
		p.stopped = true
		p.warn(model.ReadLimit, "macros and includes pass the limit of %d levels, %d steps or %d MiB; the rest of the diagram is not read",
			maxNesting, maxSteps, maxExpansion>>20)
	}
	return !p.stopped
}

// branch is an open !if.
type branch struct{ active, settled bool }

func (p *preprocessor) run(lines []line) {
	p.nesting++
	defer func() { p.nesting-- }()
	var branches []branch
	for i := 0; i < len(lines) && p.result == nil; i++ {
		if p.current = lines[i]; !p.spend(len(lines[i].text)) {
			return
		}
		active := len(branches) == 0 || branches[len(branches)-1].active
		statement, isDirective := strings.CutPrefix(lines[i].text, "!")
		keyword, rest := cutName(strings.TrimSpace(statement))
		switch rest = strings.TrimSpace(rest); {
		case isDirective && slices.Contains([]string{"if", "ifdef", "ifndef"}, keyword):
			holds := active && p.condition(keyword, rest)
			branches = append(branches, branch{holds, holds || !active})
		case isDirective && len(branches) > 0 && (keyword == "else" || keyword == "elseif"):
			last := &branches[len(branches)-1]
			last.active = !last.settled && (keyword == "else" || p.condition("if", rest))
			last.settled = last.settled || last.active
		case isDirective && len(branches) > 0 && keyword == "endif":
			branches = branches[:len(branches)-1]
		case !active:
		case isDirective:
			i += p.directive(keyword, rest, lines[i+1:])
		default:
			p.emit()
		}
	}
}

func (p *preprocessor) emit() {
	at := p.current.at
	if p.call != nil {
		at = *p.call
	}
	if text := strings.TrimSpace(p.expand(p.current.text)); text != "" {
		p.output = append(p.output, line{text, at, p.current.marks})
	}
}

func (p *preprocessor) condition(keyword, rest string) bool {
	if keyword == "if" {
		return isTrue(p.evaluate(rest))
	}
	_, isVariable := p.variables[rest]
	return (isVariable || p.macros[rest] != nil) == (keyword == "ifdef")
}

// directive returns how many of the following lines it took.
func (p *preprocessor) directive(keyword, rest string, following []line) int {
	switch keyword {
	case "unquoted", "final":
		keyword, rest = cutKeyword(rest)
		return p.directive(keyword, rest, following)
	case "define":
		p.define(rest)
	case "definelong", "procedure", "function":
		return p.defineLong(keyword, rest, following)
	case "undef":
		delete(p.macros, rest)
		delete(p.variables, rest)
	case "return":
		if p.locals != nil {
			p.result = new(p.evaluate(rest))
		}
	case "include", "include_once", "include_many", "includeurl", "includesub":
		p.include(keyword, p.expand(rest))
	case "foreach", "while":
		p.warn(model.ReadUnsupported, "erkb does not run !%s", keyword)
		return len(until(following, "end"+strings.TrimSuffix(keyword, "each")))
	case "local", "global":
		keyword, rest = cutName(rest)
		p.assign(keyword, strings.TrimSpace(rest))
	default:
		p.assign(keyword, rest)
	}
	return 0
}

// until returns the lines before a directive, which may be written with a space, as in "!end procedure".
func until(lines []line, directive string) []line {
	for i, l := range lines {
		if l.text[0] == '!' && strings.HasPrefix(strings.ReplaceAll(l.text[1:], " ", ""), directive) {
			return lines[:i]
		}
	}
	return lines
}

func (p *preprocessor) assign(name, rest string) {
	rest, onlyIfNew := strings.CutPrefix(rest, "?")
	value, assigns := strings.CutPrefix(rest, "=")
	_, isGlobal := p.variables[name]
	switch {
	case !assigns || onlyIfNew && isGlobal:
	case p.locals != nil && !isGlobal:
		p.locals[name] = p.evaluate(value)
	default:
		p.variables[name] = p.evaluate(value)
	}
}

// splitTarget reads "file" or "file!part".
func splitTarget(target string) (file, part string) {
	file, part, _ = strings.Cut(strings.Trim(target, " \t\""), "!")
	return file, strings.ToLower(part)
}

func (p *preprocessor) include(keyword, target string) {
	name, part := splitTarget(target)
	if strings.HasPrefix(name, "<") {
		return // the standard library holds icons and styles
	}
	if strings.Contains(name, "://") {
		p.warn(model.ReadUnsupported, "the include is a URL, and erkb opens no network connection")
		return
	}
	file, err := p.repo.Resolve(path.Dir(p.current.at.File), name)
	identity := file + "!" + part
	if open, seen := p.including[identity]; open || seen && keyword != "include_many" {
		return
	}
	var text *repo.Text
	if err == nil {
		text, err = p.repo.Text(file)
	}
	if err != nil {
		p.warn(model.ReadIO, "cannot include %s: %v", name, err)
		return
	}
	if !p.spend(len(text.Content)) {
		return
	}
	p.files = append(p.files, file)
	p.including[identity] = true
	p.run(selectPart(splitLines(text), keyword, part))
	p.including[identity] = false
}

func selectPart(lines []line, keyword, part string) (selected []line) {
	if keyword == "includesub" {
		for _, sub := range sections(lines, "!startsub", "!endsub") {
			if sub.header == part {
				selected = append(selected, sub.lines...)
			}
		}
		return selected
	}
	for i, whole := range sections(lines, "@start", "@end") {
		if part == "" || part == strconv.Itoa(i) || strings.Contains(whole.header, "id="+part+")") {
			return whole.lines
		}
	}
	return nil
}
