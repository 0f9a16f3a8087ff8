package flow

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/inventory/detect"
	"erkb/extractors/inventory/evidence"
	"erkb/extractors/inventory/sniff"
	"erkb/extractors/inventory/template"
	"erkb/model"
	"erkb/model/inventory"
)

// add places a finding and keeps it.
func (w *walker) add(finding *evidence.Finding, at code.Span) {
	if w.caller == nil {
		finding.Start, finding.End, finding.Location = at.Start, at.End, at.Location()
		w.Findings = append(w.Findings, finding)
	}
}

func (w *walker) report(kind inventory.Kind, at code.Span, symbol string) *evidence.Finding {
	finding := evidence.New(kind, model.Location{}, strings.Clone(symbol))
	w.add(finding, at)
	return finding
}

func (w *walker) reportServerOnly(at code.Span, symbol string) {
	w.report(inventory.SQLServerOnlyAPI, at, symbol)
}

func (w *walker) reportTable(e *code.Expr, property string, text *template.Text) {
	finding := w.report(inventory.SQLServerOnlyAPI, e.Span, "SqlBulkCopy."+property)
	for _, variant := range w.expander.Variants(text) {
		if name := variant.String(); sniff.IsName(name) && !strings.Contains(name, inventory.Hole) {
			finding.Tables = append(finding.Tables, sniff.Unquote(name))
		}
	}
}

func (w *walker) reportRead(e *code.Expr, as string) {
	w.report(inventory.TypeCoupledRead, e.Span, as)
}

// readCall reports reader.GetInt32(i), Convert.ToInt32(reader[i]) and their like.
func (w *walker) readCall(c *call) bool {
	var read value
	isConversion := strings.HasPrefix(c.name, "To") || strings.HasPrefix(c.name, "Convert") || w.is(c.name, "Parse", "TryParse", "ChangeType")
	w.noteReader(c)
	switch {
	case c.target.kind == detect.Reader && len(c.Args) > 0 && w.Detector(c.name, detect.ReadCall) != nil:
		read = c.target
	case c.target.kind == detect.Cell && (isConversion || strings.HasPrefix(c.name, "As") || w.is(c.name, "ToString")):
		read = c.target
	case isConversion && len(c.Args) > 0 && c.arguments[0].kind == detect.Cell:
		read = c.arguments[0]
	default:
		return false
	}
	symbol := c.name
	if isConversion && c.Target.Path() != "" && c.target.kind != detect.Cell {
		symbol = c.Target.Name + "." + symbol
	}
	if finding := w.report(inventory.TypeCoupledRead, c.FromName(), symbol); read.isGuess {
		finding.Confidence = model.Medium
	}
	return true
}

// noteReader takes a variable of no known type for a reader once it is told to Read().
func (w *walker) noteReader(c *call) {
	if reader := w.variables[w.place(c.Target)]; reader != nil && reader.kind == "" && reader.typeName == "" && len(c.Args) == 0 && w.is(c.name, "Read", "ReadAsync") {
		reader.kind, reader.isGuess = detect.Reader, true
	}
}

// queryLink starts an ORM query at a member of a context, or extends the query that the target is.
func (w *walker) queryLink(target value, e *code.Expr) (value, bool) {
	if target.query != nil {
		w.extend(target.query, e.Span)
		target.query.IsWrite = target.query.IsWrite || isWrite(e.Name)
		return value{query: target.query}, true
	}
	entity := w.Entity(e.Name)
	if !target.startsQuery() || target.isGuess && entity == "" || w.is(e.Name, "Dispose", "DisposeAsync", "ConfigureAwait", "Result", "Value", "Object") {
		return value{}, false
	}
	symbol := e.Name
	if target.typeName != "" {
		symbol = target.typeName + "." + symbol
	}
	finding := w.report(inventory.OrmSurface, e.Span, symbol)
	if _, finding.Library = w.KindOf(target.typeName); target.isGuess {
		finding.Confidence = model.Medium
	}
	if finding.Entity = entity; len(e.TypeArgs) == 1 && entity == "" {
		finding.Entity = strings.Clone(e.TypeArgs[0].Name)
	}
	w.queries = append(w.queries, finding)
	linked := value{query: finding}
	if w.is(e.Name, "Database") {
		linked.kind = detect.Context
	}
	return linked, true
}

func isWrite(method string) bool {
	verbs := []string{"Add", "Update", "Remove", "Insert", "Delete", "ExecuteUpdate", "ExecuteDelete"}
	return slices.ContainsFunc(verbs, func(verb string) bool { return strings.HasPrefix(method, verb) })
}

func (w *walker) extend(query *evidence.Finding, to code.Span) {
	query.Start, query.End = min(query.Start, to.Start), max(query.End, to.End)
	query.Location = to.File.At(query.Start, query.End)
}

// queryExpression makes the first ORM query in a "from … select" span all of it.
func (w *walker) queryExpression(e *code.Expr) value {
	w.queryDepth++
	values := w.evalAll(e.Args)
	w.queryDepth--
	first := slices.IndexFunc(values, func(v value) bool { return v.query != nil })
	if first >= 0 {
		w.extend(values[first].query, e.Span)
		return value{query: values[first].query}
	}
	for _, source := range values {
		if source.kind == detect.Query || source.kind == detect.EntitySet {
			query, _ := w.queryLink(source, &code.Expr{Span: e.Span, Name: "Select"})
			return query
		}
	}
	return value{}
}
