package flow

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/inventory/evidence"
	"erkb/extractors/inventory/survey"
	"erkb/extractors/inventory/template"
	"erkb/model/inventory"
)

// noteHelper makes a lead of a member that sends one of its parameters as SQL, or as the name of a procedure.
func (w *walker) noteHelper(variant template.Variant, u use, c *command, finding *evidence.Finding) {
	if w.member.Owner == nil {
		return
	}
	lead := &survey.Lead{Kind: survey.Helper, Text: u.sink.text, Dialect: u.sink.dialect}
	var sent *code.Parameter
	if hole, isSole := variant.SoleHole(); isSole {
		sent = w.parameterBehind(hole)
		if c.procedureAt.File != nil {
			lead.Text = procedureText
		}
	} else if prefix, isOpen := strings.CutSuffix(finding.Procedure, inventory.Hole); isOpen {
		sent, lead.Text, lead.Value = nthHole(variant, strings.Count(prefix, inventory.Hole)).Parameter, procedureText, strings.Clone(prefix)
	}
	if lead.Argument = slices.Index(w.member.Parameters, sent); lead.Argument < 0 {
		return
	}
	lead.Label, lead.BindsHoles = strings.Clone(sent.Name), u.sink.bindsHoles && sent.Type.Is("FormattableString")
	_, lead.Count = argumentRange(w.member)
	if w.member.IsExtension() && lead.Argument > 0 {
		lead.Argument--
	}
	w.addLead(lead)
}

func nthHole(variant template.Variant, n int) template.Piece {
	for _, piece := range variant.Pieces {
		if piece.IsHole {
			if n--; n < 0 {
				return piece
			}
		}
	}
	return template.Piece{}
}

// parameterBehind finds the member's parameter that a hole stands for, or nil. Where the text takes a way that is
// not followed, through a lambda's parameter or a call such as Tag(sql), it is the one that is named like SQL.
func (w *walker) parameterBehind(hole template.Piece) *code.Parameter {
	if slices.Contains(w.member.Parameters, hole.Parameter) {
		return hole.Parameter
	}
	for _, p := range w.member.Parameters {
		if isTextType(typeName(p.Type)) && survey.SuggestsSQL(p.Name) && (hole.Parameter != nil || strings.Contains(hole.Source.Text(), "("+p.Name)) {
			return p
		}
	}
	return nil
}

// passBuilder follows a StringBuilder into a method of the repository, which may add to it.
func (w *walker) passBuilder(c *call, position int) {
	builder := c.arguments[position].builder
	var namesakes []*code.Member
	switch {
	case !builder.text.Opens() || c.Kind == code.New:
	case c.Target == nil || c.Target.Is(code.This):
		namesakes = w.membersInScope(w.member, c.name)
	case c.target.typeName != "":
		namesakes = w.membersOfType(w.member.File, c.target.typeName, c.name)
	default:
		namesakes = w.membersOfType(w.member.File, c.Target.Name, c.name)
	}
	text := builder.text
	if method := w.overload(namesakes, len(c.Args)); method != nil && method.Kind == code.Method {
		inner, lent := w.enterWith(w.unpruned(method), c.Expr, c.arguments), &cell{template.Named(text, code.Span{})}
		if parameter := inner.variables[key(method.File, parameterName(method, c.Expr, position))]; parameter != nil {
			parameter.builder = lent
		}
		inner.run()
		text = template.Named(lent.text, c.Span)
	}
	w.set(builder, w.note(text.Approximate()))
}
