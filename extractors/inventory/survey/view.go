package survey

import (
	"slices"
	"strings"

	"erkb/extractors/inventory/detect"
	"erkb/extractors/msbuild"
	"erkb/extractors/repo"
	"erkb/extractors/tokens"
)

// View is one open file, with what names mean in it. Use it from one goroutine.
type View struct {
	*File
	Index  *Index
	Text   *repo.Text
	Tokens *tokens.List
	// Statics are the types whose members the file can use without naming them.
	Statics []string

	// parsed is the code that a grammar can read.
	parsed  string
	usings  string
	aliases map[string]string
	applies map[*detect.Detector]bool
	reached map[*Lead]bool
}

// Open lends a view of a file for the length of a call. Its Text may be kept.
func (x *Index) Open(file *File, use func(*View)) error {
	text, err := x.Job.Repo.Text(file.Path)
	if err != nil {
		return err
	}
	lend(file.Path, text.Content, func(s *scratch) {
		v := &View{
			File: file, Index: x, Text: text, Tokens: &s.List, parsed: codeOf(file.Path, text.Content).parsed,
			aliases: map[string]string{}, applies: map[*detect.Detector]bool{}, reached: map[*Lead]bool{},
		}
		v.readUsings()
		use(v)
	})
	return nil
}

func (v *View) readUsings() {
	project := msbuild.Of(v.Index.Job).Owner(v.Path)
	if v.usings = v.Index.usings[project]; project != nil {
		for _, using := range project.Usings() {
			v.usings += using.Namespace + " "
		}
	}
	l := v.Tokens
	for i := 0; i < len(l.Tokens) && (!startsType(l, i) || l.IsWord(i, "namespace")); i++ {
		if !l.IsWord(i, "using", "Imports") {
			continue
		}
		last := i + 1
		for l.IsName(last+1) || l.IsMark(last+1, '.') || l.IsMark(last+1, ':') || l.IsMark(last+1, '=') {
			last++
		}
		if l.IsMark(i+2, '=') {
			v.aliases[l.Text(i+1)] = l.Text(last)
		} else if v.IsBasic || l.IsWord(i+1, "static") {
			v.Statics = append(v.Statics, l.Text(last))
		}
		i = last
	}
}

// Same compares two names by the rule of the file's language.
func (v *View) Same(a, b string) bool { return a == b || v.IsBasic && strings.EqualFold(a, b) }

// Detectors lists the detectors of a name that apply in this file.
func (v *View) Detectors(name string) []*detect.Detector {
	if original, isAlias := v.aliases[name]; isAlias {
		name = original
	}
	all := v.Index.Detectors.Named(name, v.IsBasic)
	if !slices.ContainsFunc(all, v.isRuledOut) {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), v.isRuledOut)
}

func (v *View) isRuledOut(d *detect.Detector) bool {
	if len(d.Needs) == 0 && d.Role != detect.CarrierType {
		return false
	}
	applies, isKnown := v.applies[d]
	if !isKnown {
		applies = slices.ContainsFunc(d.Needs, v.has)
		if len(d.Needs) == 0 { // a repository may have a DataSet class of its own
			applies = len(v.Index.Declaring(d.Name)) == 0 || v.has("System.Data")
		}
		v.applies[d] = applies
	}
	return !applies
}

// has reports whether the file, or its project's global usings, has a word or a namespace.
func (v *View) has(need string) bool {
	return strings.Contains(v.usings, need) || v.mentionsAll(need) && (!strings.Contains(need, ".") || v.IsBasic || strings.Contains(v.Text.Content, need))
}

// Detector is the first detector of a name that has a role, or nil.
func (v *View) Detector(name string, role detect.Role) *detect.Detector {
	for _, d := range v.Detectors(name) {
		if d.Role == role {
			return d
		}
	}
	return nil
}

// KindOf is the kind of a type's values, or "", with the library that it belongs to.
func (v *View) KindOf(typeName string) (kind detect.Kind, library string) {
	for _, d := range v.Detectors(typeName) {
		if d.Role.IsType() && d.Is != "" {
			return d.Is, d.Library
		}
	}
	if found := v.lookup(typeName); found.context != nil && v.Same(found.context.Name, typeName) {
		return detect.Context, found.context.Library
	}
	return "", ""
}

func (v *View) lookup(name string) entry {
	if found := v.Index.entries[hash(name, v.IsBasic)]; found != nil {
		return *found
	}
	return entry{}
}

// Entity is the class of an entity set of that name, or "".
func (v *View) Entity(set string) string { return v.lookup(set).entity }

// Leads lists the members of a name and kind that this file can reach.
func (v *View) Leads(name string, kind LeadKind) []*Lead {
	var leads []*Lead
	for _, lead := range v.lookup(name).leads {
		if lead.Kind != kind || !v.Same(lead.Name, name) {
			continue
		}
		reaches, isKnown := v.reached[lead]
		if !isKnown {
			reaches = v.Index.reaches(v.File, lead)
			v.reached[lead] = reaches
		}
		if reaches {
			leads = append(leads, lead)
		}
	}
	return leads
}
