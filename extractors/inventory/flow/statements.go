package flow

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/inventory/evidence"
	"erkb/extractors/inventory/sniff"
	"erkb/extractors/inventory/survey"
	"erkb/extractors/inventory/template"
	"erkb/model"
	"erkb/model/inventory"
)

// finish reports what is still open when the member ends.
func (w *walker) finish() {
	for _, c := range w.commands {
		if len(c.uses) == 0 && !c.hadText && c.procedureAt.File != nil {
			c.uses = []use{{text: template.Hole(code.Span{}, nil), at: c.procedureAt}}
		}
		w.flush(c)
	}
	sent := make(map[*template.Text]bool, len(w.reported))
	for text := range w.reported {
		sent[text] = true
	}
	returned := map[*template.Text]bool{}
	if returns := template.Choice(w.returns...); returns.Opens() {
		_, parts := w.expander.Expand(returns)
		for _, part := range parts {
			returned[part] = true
		}
	}
	// The longest texts were made last.
	for _, c := range slices.Backward(w.candidates) {
		if c.passedTo != nil && !sent[c.text.Referent()] || c.passedTo == nil && !w.reported[c.text] {
			w.reportLoose(c, returned[c.text])
		}
	}
	for _, clause := range slices.Backward(w.clauses) {
		if !w.reported[clause] {
			w.reportClause(clause)
		}
	}
}

// reportClause reports a part of a statement whose start is elsewhere, as in a method that builds a filter.
func (w *walker) reportClause(text *template.Text) {
	variants, parts := w.expander.Expand(text)
	w.markReported(parts)
	for _, variant := range variants {
		if slices.ContainsFunc(variant.Pieces, func(piece template.Piece) bool { return sniff.IsClause(piece.Value) }) {
			// A hole before the clause is the statement so far, and no value that is joined into it.
			for variant.Pieces[0].IsHole || strings.TrimSpace(variant.Pieces[0].Value) == "" {
				variant.Pieces = variant.Pieces[1:]
			}
			finding := w.reportStatement(variant, use{}, &command{})
			finding.SQL, finding.IsPart, finding.Confidence = nil, true, model.Low
		}
	}
}

// reportLoose is the catch-all, for SQL that reaches no known sink.
func (w *walker) reportLoose(c candidate, isReturned bool) {
	variants, parts := w.expander.Expand(c.text)
	const longProse = 100 // parts, past which each shorter form of a text is not judged again
	if len(parts) > longProse {
		w.markReported(parts)
	}
	for _, variant := range variants {
		if !sniff.IsStatement(variant.String()) {
			continue
		}
		w.markReported(parts)
		finding := w.reportStatement(variant, use{}, &command{})
		if c.passedTo != nil {
			finding.Sink = strings.Clone(c.passedTo.Name + typeName(c.passedTo.Type))
		} else if finding.IsDefinition = isReturned; isReturned && w.member.Owner != nil && !w.isPrivateConstant() {
			w.addLead(&survey.Lead{Kind: survey.SQLText})
		}
	}
}

// isPrivateConstant holds for a field whose users are all in its file, and see that it is SQL without a lead.
func (w *walker) isPrivateConstant() bool {
	return accessibility(w.member) == private && !w.IsPartial && w.startsLikeSQL(w.member.Name)
}

func (w *walker) markReported(parts []*template.Text) {
	for _, part := range parts {
		w.reported[part] = true
	}
}

func (w *walker) addLead(lead *survey.Lead) {
	lead.Name, lead.Owner = strings.Clone(w.member.Name), strings.Clone(w.member.Owner.Name)
	if w.member.Kind == code.Constructor {
		lead.Name = lead.Owner
	}
	lead.IsGlobal = w.member.IsExtension() || w.member.Owner.Kind == code.Module
	w.NewLeads = append(w.NewLeads, lead)
}

// flush reports a command's texts with the type and the parameters that it has now.
func (w *walker) flush(c *command) {
	for _, u := range c.uses {
		variants, parts := w.expander.Expand(u.text)
		w.markReported(parts)
		for _, variant := range variants {
			if text := variant.String(); strings.TrimSpace(text) != "" && (sniff.Opens(text) || !sniff.IsConnectionString(text)) {
				finding := w.reportStatement(variant, u, c)
				if finding.Template == "" && finding.SQL != nil && (len(variants) > 1 || len(c.uses) > 1) {
					// Which parameters go with which procedure is not known, so none is checked.
					finding.SQL.Text = evidence.Call(text, nil, model.Location{}).SQL.Text
				}
				w.noteHelper(variant, u, c, finding)
			}
		}
		c.hadText = true
	}
	if c.procedureAt.File != nil && c.hadText {
		w.rebuilt = append(w.rebuilt, survey.Range{Start: c.procedureAt.Start, End: c.procedureAt.End})
	}
	c.uses, c.hasRun, c.isPassed = nil, false, false
}

// The values of a detector's "text" property.
const (
	procedureText = "procedure"
	importText    = "import"
	historyText   = "history"
)

func (w *walker) reportStatement(variant template.Variant, u use, c *command) *evidence.Finding {
	text, isSent := variant.String(), u.at.File != nil
	isNamed := c.procedureAt.File != nil || u.sink.text == procedureText || u.sink.text == importText
	_, isSole := variant.SoleHole()
	spans := []code.Span{u.at}
	var finding *evidence.Finding
	if isNamed && !sniff.IsStatement(text) && !u.text.HasClause() || u.sink.takesName && strings.Trim(text, inventory.Hole+" ") != "" && sniff.IsName(text) {
		finding = evidence.Call(text, w.parametersOf(c), model.Location{})
		if spans = append(spans, c.procedureAt); u.sink.text == importText {
			finding.SQL = nil
		}
		w.locateParameters(finding, u, c)
	} else {
		finding = evidence.Statement(text, model.Location{})
		finding.SQL.IsSent, finding.SQL.IsExact, finding.SQL.Origins = isSent, isSent && !variant.IsApproximate, w.origins(variant)
		w.addDirections(finding, text, c)
	}
	if finding.SQL != nil {
		finding.SQL.Dialect, finding.SQL.IsHistory = u.sink.dialect, u.sink.text == historyText
	}
	var holes []code.Span
	for _, piece := range variant.Pieces {
		if spans = append(spans, piece.Anchor); piece.IsHole {
			holes = append(holes, piece.Anchor)
			if fragment := fragment(piece.Source); fragment != "" && !slices.Contains(finding.UnresolvedFragments, fragment) {
				finding.UnresolvedFragments = append(finding.UnresolvedFragments, fragment)
			}
		} else if piece.Source.File == w.facts {
			w.rebuilt = append(w.rebuilt, survey.Range{Start: piece.Source.Start, End: piece.Source.End})
		}
	}
	switch finding.Sink = strings.Clone(u.sink.name); {
	case isSole || len(holes) > 0 && !isSent:
		finding.Confidence = model.Low
	case len(holes) > 0 || !isSent:
		finding.Confidence = model.Medium
	}
	w.add(finding, w.cover(spans))
	if len(holes) > 0 && !isSole {
		risk := w.report(inventory.Security, w.cover(holes), "")
		risk.UnresolvedFragments, risk.Fingerprint, risk.Confidence = finding.UnresolvedFragments, finding.Fingerprint, model.High
		if !isSent {
			risk.Confidence = model.Medium
		}
	}
	return finding
}

// addDirections gives the arguments of EXEC text the directions of the command's parameters that they pass.
func (w *walker) addDirections(finding *evidence.Finding, text string, c *command) {
	_, arguments := sniff.ParseCall(text)
	if len(arguments) != len(finding.Parameters) || len(arguments) == 0 {
		return
	}
	given := w.parametersOf(c)
	for i, argument := range arguments {
		at := slices.IndexFunc(given, func(p inventory.Parameter) bool { return sameParameter(p.Name, argument.Value) })
		if at >= 0 && given[at].Direction == "InputOutput" && argument.Direction == "Output" {
			finding.Parameters[i].Direction = given[at].Direction
		}
	}
}

// locateParameters maps each parameter in the text of a call to the place that adds it.
func (w *walker) locateParameters(finding *evidence.Finding, u use, c *command) {
	if finding.SQL == nil || u.at.File == nil {
		return
	}
	origin := func(offset int, at code.Span) evidence.Origin {
		return evidence.Origin{Offset: offset, File: at.File.Text, Start: at.Start, End: at.End}
	}
	origins := []evidence.Origin{origin(0, u.at)}
	for _, p := range c.parameters {
		if offset := strings.Index(finding.SQL.Text, " @"+strings.TrimLeft(p.written, "@:?")+" = "); offset > origins[len(origins)-1].Offset {
			origins = append(origins, origin(offset, cmp.Or(p.at, u.at)))
		}
	}
	finding.SQL.Origins = origins
}

func (w *walker) origins(variant template.Variant) []evidence.Origin {
	var origins []evidence.Origin
	offset := 0
	for _, piece := range variant.Pieces {
		at := piece.Source
		if piece.IsHole {
			at = piece.Anchor
		}
		if at.File != nil {
			origins = append(origins, evidence.Origin{Offset: offset, File: at.File.Text, Start: at.Start, End: at.End})
		}
		offset += len(piece.Value)
	}
	return origins
}

// cover is the least span that holds those of the spans that are in the member, or else the member's start.
func (w *walker) cover(spans []code.Span) code.Span {
	var all code.Span
	for _, span := range spans {
		switch {
		case span.File != w.member.File || !w.member.Contains(span):
		case all.File == nil:
			all = span
		default:
			all.Start, all.End = min(all.Start, span.Start), max(all.End, span.End)
		}
	}
	if all.File == nil {
		return w.member.File.Span(w.member.Start, w.member.Start+1)
	}
	return all
}

// fragment is the code of a hole, on one line, with no literal that could be a secret.
func fragment(at code.Span) string {
	if at.File == nil {
		return ""
	}
	const longest = 200
	text := []rune(withoutLiterals(at, !sniff.NamesSecret(at.Text())))
	if len(text) > longest {
		return string(text[:longest]) + "…"
	}
	return string(text)
}
