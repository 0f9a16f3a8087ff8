package survey

import (
	"slices"
	"strings"

	"erkb/extractors/inventory/detect"
	"erkb/extractors/inventory/evidence"
	"erkb/extractors/inventory/sniff"
	"erkb/extractors/tokens"
	"erkb/model"
	"erkb/model/inventory"
)

// need is how much of the code around a token the analysis must see.
type need uint8

const (
	nothing need = iota
	head         // the token is a finding by itself, which needs only the head of its member
	binding      // the token gives a variable its context, which matters only where that is used
	statement
	wholeMember
)

// Sighting is what a file's tokens show.
type Sighting struct {
	// Findings are those that a name or a literal gives by itself.
	Findings []*evidence.Finding
	// Fallbacks are findings that the analysis of the syntax should better. Each stands where it does not.
	Fallbacks []*evidence.Finding
	// Calls are those of an ORM's methods. Each stands where it is no part of a query that the analysis finds.
	Calls []*evidence.Finding

	view  *View
	needs []need
	// variables holds the names that have, or may have, a type that a detector knows.
	variables map[uint64]need
	// readers holds the names that have been told to Read().
	readers map[uint64]bool
	hasNeed bool
}

// Look finds what a file's tokens show.
func (v *View) Look() *Sighting {
	l := v.Tokens
	s := &Sighting{view: v, needs: make([]need, len(l.Tokens)), variables: map[uint64]need{}, readers: map[uint64]bool{}}
	texts, inAttribute := textFinder{List: l}, false
	for i, token := range l.Tokens {
		switch token.Kind {
		case tokens.Text, tokens.XML:
			s.lookAtText(&texts, i)
		case tokens.Word, tokens.Escaped:
			s.lookAtName(i, inAttribute)
		case tokens.Mark:
			inAttribute = opensAttribute(l, i) || inAttribute && !l.IsMark(i, ']') && (!v.IsBasic || !l.IsMark(i, '>'))
		}
	}
	if slices.ContainsFunc(v.Types, func(t Type) bool { return v.lookup(t.Name).context != nil }) && !v.Index.OnlySQL {
		s.markOwnMembers()
	}
	if len(s.variables) > 0 {
		s.lookAtVariables()
	}
	return s
}

func opensAttribute(l *tokens.List, i int) bool {
	if l.IgnoresCase {
		return l.IsMark(i, '<') && !l.IsName(i-1) && !l.IsMark(i-1, ')')
	}
	return l.IsMark(i, '[') && !l.IsName(i-1) && !l.IsMark(i-1, ')') && !l.IsMark(i-1, '=')
}

// IsEmpty reports whether nothing in the file can give a finding.
func (s *Sighting) IsEmpty() bool { return !s.hasNeed }

func (s *Sighting) mark(i int, level need) {
	if level == wholeMember || !s.view.Index.OnlySQL {
		s.needs[i], s.hasNeed = max(s.needs[i], level), true
	}
}

func (s *Sighting) at(i int, finding *evidence.Finding) *evidence.Finding {
	token := s.view.Tokens.Tokens[i]
	finding.Start, finding.End = int(token.Start), int(token.End)
	finding.Location = s.view.Text.At(finding.Start, finding.End)
	return finding
}

func (s *Sighting) report(i int, kind inventory.Kind, symbol, library string) {
	finding := s.at(i, evidence.New(kind, model.Location{}, strings.Clone(symbol)))
	finding.Library = library
	s.Findings = append(s.Findings, finding)
	s.mark(i, head)
}

func (s *Sighting) lookAtText(texts *textFinder, i int) {
	switch texts.classify(i) {
	case connectionText:
		name, _ := strings.CutPrefix(texts.value(i), connectionsSection)
		if len(name) == len(texts.value(i)) {
			name = ""
		}
		s.Findings = append(s.Findings, s.at(i, evidence.ConnectionString(name, "", model.Location{})))
		s.mark(i, head)
	case keyText:
		s.Findings = append(s.Findings, s.at(i, evidence.ConnectionString(texts.value(i), "", model.Location{})))
		s.mark(i, head)
	case procedureText:
		procedure, _, _ := strings.Cut(strings.TrimSpace(texts.value(i)), " ")
		finding := s.at(i, evidence.Call(procedure, nil, model.Location{}))
		if finding.Confidence = model.Low; finding.SQL != nil {
			finding.SQL.IsSent = false
		}
		s.Fallbacks = append(s.Fallbacks, finding)
		s.followText(i)
	case clauseText:
		if !s.view.Index.OnlySQL {
			s.mark(i, wholeMember)
		}
	case statementText:
		finding := s.at(i, evidence.Statement(texts.value(i), model.Location{}))
		finding.Confidence = model.Low
		s.Fallbacks = append(s.Fallbacks, finding)
		s.followText(i)
	case openingText:
		s.followText(i)
	}
}

// followText keeps a literal that may be SQL, and the uses of the constant that it starts.
func (s *Sighting) followText(i int) {
	s.mark(i, wholeMember)
	l := s.view.Tokens
	if l.Kind(i-1) == tokens.Open {
		i--
	}
	if l.Kind(i-1) == tokens.Newline {
		i--
	}
	if name := i - 2; l.IsMark(i-1, '=') {
		if l.IsWord(name-1, "As") {
			name -= 2
		}
		s.variables[hash(l.Text(name), l.IgnoresCase)] = wholeMember
	}
}

func (s *Sighting) lookAtName(i int, inAttribute bool) {
	v, l := s.view, s.view.Tokens
	name := l.Text(i)
	if inAttribute {
		name = strings.TrimSuffix(name, "Attribute")
	}
	for _, d := range v.Detectors(name) {
		s.apply(i, d, inAttribute)
	}
	if found := v.Index.entries[hash(name, v.IsBasic)]; found != nil {
		s.lookAtEntry(i, found)
	}
	before := receiver(l, i)
	switch {
	case before >= 0 && l.IsWord(i, storedProcedure) && strings.HasSuffix(strings.ToLower(l.Text(before)), "commandtype"):
		s.lookAtProcedureType(i)
	case isAdvanced(l, i):
		s.readers[hash(name, v.IsBasic)] = true
	case l.IsMark(i+1, '[') || v.IsBasic && (l.IsMark(i+1, '(') || l.IsMark(i+1, '!') || l.IsWord(i+2, "Item")),
		l.IsMark(i+1, '.') && v.Detector(l.Text(i+2), detect.ReadCall) != nil:
		if !v.Index.OnlySQL && (v.Index.Detectors.Guess(name) == detect.Reader || s.readers[hash(name, v.IsBasic)]) {
			s.mark(i, wholeMember)
		}
	}
}

// lookAtProcedureType takes CommandType.StoredProcedure for a call, unless the code only compares with it.
func (s *Sighting) lookAtProcedureType(i int) {
	l, first := s.view.Tokens, i
	for l.IsMark(first-1, '.') {
		first -= 2
	}
	if l.IsWord(first-1, "case", "is") || l.IsMark(first-1, '=') && (l.IsMark(first-2, '=') || l.IsMark(first-2, '!')) || l.IsWord(i+1, "Then") {
		s.report(i, inventory.ProviderType, "CommandType."+storedProcedure, "")
	} else {
		finding := s.at(i, evidence.Call(inventory.Hole, nil, model.Location{}))
		finding.Confidence, s.Fallbacks = model.Low, append(s.Fallbacks, finding)
	}
	s.mark(i, wholeMember)
}

func (s *Sighting) apply(i int, d *detect.Detector, inAttribute bool) {
	l := s.view.Tokens
	switch called := isCalled(l, i); {
	case d.Role.IsType():
		// Visual Basic's variable sqlCommand has the type's name.
		if !l.IgnoresCase || l.Text(i) == d.Name || l.IsWord(i-1, "As", "New", "Of") || basicDeclaredName(l, i) >= 0 || isCreated(l, i) {
			s.applyType(i, d)
		}
	case d.Role == detect.OrmAttribute && inAttribute && !l.IsMark(i-1, '(') && !l.IsMark(i+1, '='):
		s.report(i, inventory.OrmSurface, d.Name, d.Library)
	case d.Role == detect.ServerOnlyAttribute && inAttribute, d.Role == detect.ServerOnlyCall && called,
		d.Role == detect.ServerOnlyProperty && d.On == "" && l.IsMark(i-1, '.'):
		s.report(i, inventory.SQLServerOnlyAPI, d.Name, d.Library)
	case d.Role == detect.OrmCall && called && d.On == "":
		call := s.at(i, evidence.New(inventory.OrmSurface, model.Location{}, d.Name))
		call.Library, s.Calls = d.Library, append(s.Calls, call)
		s.mark(i, head)
	case d.Role == detect.ConnectionCall && called, d.Role == detect.ConnectionProperty && l.IsMark(i-1, '.'):
		s.report(i, inventory.Connection, d.Name, d.Library)
		if d.Is == "" && d.Library == "" && l.Kind(i+2) == tokens.Text && !sniff.IsConnectionString(l.Text(i+2)) {
			s.Findings = append(s.Findings, s.at(i+2, evidence.ConnectionString(l.Text(i+2), "", model.Location{})))
		}
		s.follow(i, d.Is)
	case d.Role == detect.GivingCall && called:
		s.follow(i, d.Is)
	case d.Role == detect.SQLConstructor, d.Role == detect.TableProperty, d.Role == detect.SQLProperty && d.On == "",
		called && (d.Role == detect.SQLCall || d.Role == detect.RunCall || d.Role == detect.OrmCall):
		s.mark(i, wholeMember)
	}
}

func (s *Sighting) applyType(i int, d *detect.Detector) {
	l, symbol := s.view.Tokens, d.Name
	if l.IsMark(i+1, '.') && l.IsName(i+2) && d.Is != detect.Context {
		symbol += "." + l.Text(i+2)
	}
	switch d.Role {
	case detect.ProviderType:
		s.report(i, inventory.ProviderType, symbol, d.Library)
	case detect.ServerOnlyType:
		s.report(i, inventory.SQLServerOnlyAPI, symbol, d.Library)
	case detect.OrmType, detect.ContextType:
		s.report(i, inventory.OrmSurface, symbol, d.Library)
	}
	if d.Is == detect.Connection && isCreated(l, i) {
		s.report(i, inventory.Connection, d.Name, d.Library)
	}
	s.follow(i, d.Is)
}

func (s *Sighting) lookAtEntry(i int, found *entry) {
	v, l := s.view, s.view.Tokens
	name := l.Text(i)
	if found.context != nil && v.Same(found.context.Name, name) && (found.context.Name == name || l.IsWord(i-1, "As", "New", "Of") || l.IsMark(i-1, '.')) {
		s.report(i, inventory.OrmSurface, found.context.Name, found.context.Library)
		s.follow(i, detect.Context)
	}
	if before := receiver(l, i); found.entity != "" && l.IsName(before) && v.Index.Detectors.Guess(l.Text(before)) == detect.Context {
		s.mark(i, statement)
	}
	if len(found.leads) == 0 {
		return
	}
	for _, holder := range v.Leads(name, Holder) {
		kind, _ := v.KindOf(holder.Value)
		s.follow(i, kind)
	}
	if len(v.Leads(name, SQLText)) > 0 || isCalled(l, i) && len(v.Leads(name, Helper)) > 0 {
		s.mark(i, wholeMember)
	}
}

// follow notes the variable that a token declares or is assigned to, so that its uses are kept.
func (s *Sighting) follow(i int, kind detect.Kind) {
	level := wholeMember
	switch {
	case kind == "":
		return
	case kind == detect.Context || kind == detect.EntitySet || kind == detect.Query:
		level = statement
	case s.view.Index.OnlySQL && kind != detect.Command:
		return
	}
	l := s.view.Tokens
	if level == statement && (endsUsingHead(l, i+1) || l.IsName(i+1)) {
		s.mark(i, binding)
	} else {
		s.mark(i, level)
	}
	for _, name := range []int{declaredName(l, i), assignedName(l, i)} {
		if name >= 0 {
			key := hash(l.Text(name), l.IgnoresCase)
			s.variables[key] = max(s.variables[key], level)
		}
	}
}

func (s *Sighting) lookAtVariables() {
	l := s.view.Tokens
	for i := range l.Tokens {
		if !l.IsName(i) {
			continue
		}
		level := s.variables[hash(l.Text(i), l.IgnoresCase)]
		if level == nothing {
			continue
		}
		switch {
		case level == wholeMember, l.IsWord(i-1, "in"), l.IsMark(i+1, '.'), l.IsMark(i+2, '.') && l.Kind(i+1) == tokens.Mark && !l.IsMark(i+1, ','):
			s.mark(i, level)
		case l.IsMark(i+1, '(') || !l.IsMark(i+1, '=') && assignedName(l, i) >= 0: // another name for the same context
			s.follow(i, detect.Context)
		}
		if s.view.parsed == "" && level == statement && l.IsMark(i+1, '.') && l.IsName(i+2) { // Razor is not parsed
			s.report(i, inventory.OrmSurface, l.Text(i)+"."+l.Text(i+2), "")
		}
	}
}

// markOwnMembers keeps the places where a context uses what it has itself, with no variable to show it.
func (s *Sighting) markOwnMembers() {
	l := s.view.Tokens
	for i := range l.Tokens {
		if l.IsWord(i, "this", "base", "Me", "MyBase", "Database", "ChangeTracker") || l.IsName(i) && s.view.Entity(l.Text(i)) != "" {
			s.mark(i, statement)
		}
	}
}

// Needs reports whether any token between two offsets can give a finding.
func (s *Sighting) Needs(start, end int) bool {
	first, last := s.view.TokenAt(start), s.view.TokenAt(end)
	return slices.ContainsFunc(s.needs[first:last], func(level need) bool { return level != nothing })
}

// TokenAt is the position of the first token at or after an offset.
func (v *View) TokenAt(offset int) int {
	position, _ := slices.BinarySearchFunc(v.Tokens.Tokens, offset, func(token tokens.Token, offset int) int { return int(token.Start) - offset })
	return position
}
