package dbml

import (
	"strings"

	"erkb/model"
)

func (p *parser) refElement(at model.Location) {
	name := ""
	if p.token.isName() {
		name = p.advance().value
	}
	if p.take(":") {
		p.ref(name, at)
	} else if p.settings(func(string) {}) {
		p.block(at, func() { p.ref(name, p.here()) })
	} else {
		p.fail(at, ": or { after Ref")
	}
}

func (p *parser) ref(name string, at model.Location) {
	r := &ref{name: name}
	read := p.endpoint(&r.left) && p.operator(r) && p.endpoint(&r.right) && r.left.table.Name != "" && r.right.table.Name != ""
	if read && p.settings(func(setting string) { p.refSetting(r, setting) }) {
		r.Location = p.since(at)
		p.document.refs = append(p.document.refs, r)
	} else {
		p.fail(at, "a reference such as orders.customer_id > customers.id")
	}
}

func (p *parser) refSetting(r *ref, name string) {
	switch name {
	case "delete":
		r.onDelete = p.action()
	case "update":
		r.onUpdate = p.action()
	case "note":
		r.note = dedent(p.stringValue())
	}
}

func (p *parser) action() model.Action {
	at := p.here()
	if p.token.kind == word {
		switch action := model.Action(strings.ToUpper(p.words())); action {
		case model.NoAction, model.Cascade, model.SetNull, model.SetDefault, model.Restrict:
			return action
		}
	}
	p.warn(model.ReadSyntax, at, "expected cascade, restrict, set null, set default or no action")
	return ""
}

// operator passes over the question marks of optional ends, which only repeat a column's nullability.
func (p *parser) operator(r *ref) bool {
	p.take("?")
	switch {
	case p.take(">"):
		r.cardinality = model.ManyToOne
	case p.take("-"):
		r.cardinality = model.OneToOne
	case !p.take("<"):
		return false
	case p.take(">"):
		r.cardinality = model.ManyToMany
	default:
		r.cardinality = model.OneToMany
	}
	p.take("?")
	return true
}

func (p *parser) endpoint(end *endpoint) bool {
	if p.token.startsLine && !p.peek().is(".") {
		return false
	}
	parts := p.path()
	if p.token.is("(") {
		end.columns = p.columnList()
	} else if last := len(parts) - 1; last >= 0 {
		parts, end.columns = parts[:last], parts[last:]
	}
	end.table = nameOf(parts)
	return end.columns != nil
}
