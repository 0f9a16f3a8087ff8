package flow

import (
	"crypto/sha256"
	"encoding/hex"
	"math"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"erkb/extractors/code"
	"erkb/extractors/inventory/evidence"
	"erkb/extractors/inventory/sniff"
	"erkb/extractors/inventory/survey"
	"erkb/extractors/tokens"
	"erkb/model"
	"erkb/model/inventory"
)

const private = "private"

// attachUnits gives each finding the member around it. The members are in order of position.
func (s *fileScan) attachUnits(members []*code.Member) {
	units := map[*code.Member]*inventory.Unit{}
	for _, finding := range s.Findings {
		s.noteSelects(finding)
		at := sort.Search(len(members), func(i int) bool { return members[i].Start > finding.Start }) - 1
		// What looks like top-level statements in a file with faults is the wreck of a class.
		if at < 0 || members[at].End <= finding.Start || members[at].Owner == nil && len(s.facts.Faults) > 0 {
			continue
		}
		// Fields that are declared together share a span.
		for at > 0 && members[at-1].Start == members[at].Start && members[at].NameSpan.Start > finding.Start {
			at--
		}
		member := members[at]
		if units[member] == nil {
			units[member] = s.unit(member)
			if member.Owner != nil && (member.Kind != code.Field || accessibility(member) != private) {
				isGlobal := member.IsExtension() || member.Owner.Kind == code.Module
				callee := &survey.Callee{Unit: units[member], File: s.Path, IsGlobal: isGlobal}
				callee.Fewest, callee.Most = argumentRange(member)
				s.Callees = append(s.Callees, callee)
			}
		}
		finding.Unit = units[member]
	}
	s.DataAccessMembers = len(units)
}

// argumentRange is how many arguments a call of a member may have. An extension method is called in two ways.
func argumentRange(member *code.Member) (fewest, most int) {
	for _, p := range member.Parameters {
		switch most++; {
		case p.Is("params") || p.Is("paramarray"):
			return fewest, math.MaxInt
		case p.Default == nil && !p.Is("this"):
			fewest++
		}
	}
	return fewest, most
}

// noteSelects lists the members that an ORM query names, for `erkb usages`.
func (s *fileScan) noteSelects(finding *evidence.Finding) {
	if finding.Entity == "" {
		return
	}
	l := s.Tokens
	for i, end := s.TokenAt(finding.Start), s.TokenAt(finding.End); i < end; i++ {
		if l.IsName(i) && l.IsMark(i-1, '.') && l.IsName(i-2) && !l.IsMark(i-3, '.') && !l.IsMark(i+1, '(') {
			finding.Selects = append(finding.Selects, evidence.Name{Text: strings.Clone(l.Text(i)), Line: s.Text.Line(int(l.Tokens[i].Start))})
		}
	}
}

func (s *fileScan) unit(member *code.Member) *inventory.Unit {
	u := &inventory.Unit{
		Name: strings.Clone(member.Name), Kind: string(member.Kind), Signature: withoutLiterals(member.Signature, false),
		ReturnType: written(member.Type), Accessibility: accessibility(member), Purity: inventory.Pure,
		Parameters: []inventory.UnitParameter{}, Modifiers: []string{}, GenericConstraints: constraints(member), CallSites: []model.Location{},
	}
	u.Line, u.Column = s.position(member.Start)
	u.EndLine, u.EndColumn = s.position(max(member.End-1, member.Start))
	if member.Owner != nil {
		u.ContainingType, u.Namespace = strings.Clone(member.Owner.Name), strings.Clone(member.Owner.Namespace)
	}
	for _, p := range member.Parameters {
		u.Parameters = append(u.Parameters, inventory.UnitParameter{Name: strings.Clone(p.Name), Type: written(p.Type), Modifiers: cloned(p.Modifiers)})
	}
	for _, modifier := range member.Modifiers {
		if !isAccess(modifier) && modifier != "dim" {
			u.Modifiers = append(u.Modifiers, strings.Clone(modifier))
		}
	}
	if s.impure[member] {
		u.Purity = inventory.Mixed
	}
	if !s.Index.OnlySQL {
		u.Dependencies = s.dependencies(member)
	}
	body := member.Span
	if own := member.Body.Get(); own != nil && own.File != nil {
		body = own.Span
	}
	sum := sha256.Sum256([]byte(s.Text.Content[body.Start:body.End]))
	u.BodySHA256 = hex.EncodeToString(sum[:])
	return u
}

func (s *fileScan) position(offset int) (line, column int) {
	const longestLine = 1 << 16 // columns stop there, so that a file on one line stays cheap
	before := s.Text.Content[max(offset-longestLine, 0):offset]
	return s.Text.Line(offset), utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
}

func written(t *code.TypeRef) string {
	if t == nil {
		return ""
	}
	return strings.Clone(t.OneLine())
}

// cloned copies strings out of their file, so that it can be freed.
func cloned(texts []string) []string {
	copies := make([]string, len(texts))
	for i, text := range texts {
		copies[i] = strings.Clone(text)
	}
	return copies
}

func isAccess(modifier string) bool {
	return slices.Contains([]string{"public", private, "protected", "internal", "friend"}, modifier)
}

// accessibility is in C#'s words, with each language's default where none is written.
func accessibility(member *code.Member) string {
	stated := slices.DeleteFunc(slices.Clone(member.Modifiers), func(modifier string) bool { return !isAccess(modifier) })
	switch {
	case len(stated) > 0:
		return strings.Clone(strings.ReplaceAll(strings.Join(stated, " "), "friend", "internal"))
	case member.Owner == nil:
		return private
	case member.Owner.Kind == code.Interface, member.Interface != nil, member.File.Language == code.VisualBasic && member.Kind != code.Field:
		return "public"
	default:
		return private
	}
}

func constraints(member *code.Member) []string {
	listed := []string{}
	for _, parameter := range member.TypeParameters {
		var bounds []string
		for _, constraint := range parameter.Constraints {
			bounds = append(bounds, constraint.OneLine())
		}
		if len(bounds) > 0 {
			listed = append(listed, parameter.Name+" : "+strings.Join(bounds, ", "))
		}
	}
	return listed
}

// withoutLiterals is code on one line, without comments and with each string masked. With keepsKeys, the key of
// a look-up stays, as in Request["id"].
func withoutLiterals(at code.Span, keepsKeys bool) string {
	var l tokens.List
	if at.File != nil && at.File.Language == code.VisualBasic {
		l.VisualBasic(at.Text())
	} else {
		l.CSharp(at.Text())
	}
	var line strings.Builder
	end := 0
	for i, token := range l.Tokens {
		gap, text := l.Content[end:token.Start], l.Text(i)
		end = int(token.End)
		if token.Kind == tokens.Text || token.Kind == tokens.XML {
			isKey := l.IsMark(i-1, '[') || l.IgnoresCase && l.IsWord(i-2, "Request", "QueryString", "Form", "Session", "ViewState", "AppSettings", "Item")
			if hasWord := strings.Trim(text, ` ,'"[]()`) != ""; hasWord && (!keepsKeys || !isKey || evidence.Label(text) == "") {
				text = sniff.Mask
			}
		}
		line.WriteString(squeezed(gap) + strings.ReplaceAll(text, "\n", " "))
	}
	return strings.Join(strings.Fields(line.String()+squeezed(l.Content[end:])), " ")
}

// squeezed is what lies between two tokens, with a space in place of any comment.
func squeezed(gap string) string {
	if strings.ContainsAny(gap, "/'#_") {
		return gap[:len(gap)-len(strings.TrimLeft(gap, `"]`))] + " " + gap[len(strings.TrimRight(gap, `"@[`)):]
	}
	return gap
}

// dependencyLevels is how far uses are followed. With no bound, a class's lists would grow with its square.
const dependencyLevels = 3

// dependencies lists the private members that a member uses, and those that they use in turn.
func (s *fileScan) dependencies(member *code.Member) []string {
	names := []string{}
	seen, level := map[*code.Member]bool{member: true}, []*code.Member{member}
	for range dependencyLevels {
		var next []*code.Member
		for _, user := range level {
			for _, used := range s.privateUses(user) {
				if !seen[used] {
					seen[used], next, names = true, append(next, used), append(names, strings.Clone(used.Name))
				}
			}
		}
		level = next
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (s *fileScan) privateUses(member *code.Member) []*code.Member {
	if used, isKnown := s.uses[member]; isKnown || member.Owner == nil || member.File != s.facts {
		return used
	}
	var used []*code.Member
	l, met := s.Tokens, map[string]bool{}
	for _, p := range member.Parameters {
		met[key(s.facts, p.Name)] = true
	}
	for i, end := s.TokenAt(max(member.NameSpan.End, member.Start)), s.TokenAt(member.End); i < end; i++ {
		if !l.IsName(i) {
			continue
		}
		name, isOwn := key(s.facts, l.Text(i)), l.IsMark(i-1, '.') && l.IsWord(i-2, "this", "Me", member.Owner.Name)
		if isOwn || !met[name] && !l.IsMark(i-1, '.') {
			if met[name] = met[name] || !isOwn; isOwn || !survey.IsDeclaration(l, i) {
				used = append(used, s.privateMembers(member.Owner, l.Text(i))...)
			}
		}
	}
	s.uses[member] = used
	return used
}

// privateMembers finds a name among a type's private members, in all its parts, and its primary constructor's parameters.
func (s *fileScan) privateMembers(owner *code.Type, name string) []*code.Member {
	members := s.nearby(owner, name)
	if len(members) == 0 && (owner.Is("partial") || s.IsBasic) {
		others := slices.DeleteFunc(slices.Clone(s.Index.Declaring(owner.Name)), func(file *survey.File) bool {
			return file == s.File || !file.IsPartial && !s.IsPartial || !file.HasPrivate(name)
		})
		members = s.membersIn(s.facts, others, name, func(t *code.Type) bool { return t.FullName() == owner.FullName() })
	}
	for _, p := range owner.Parameters {
		if p.Name == name && len(members) == 0 && !owner.Is("record") {
			return []*code.Member{{Declaration: code.Declaration{Name: name}}}
		}
	}
	return slices.DeleteFunc(slices.Clone(members), func(member *code.Member) bool {
		return accessibility(member) != private || member.Kind == code.Constructor
	})
}
