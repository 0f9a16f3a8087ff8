package erd

import (
	"html"
	"io"
	"slices"
	"strconv"
	"strings"

	"erkb/model"
)

// Dot writes a Graphviz graph whose edges join the columns of their keys.
func Dot(w io.Writer, kb *model.KnowledgeBase, _ Warn) error {
	s := newSheet(kb, true)
	var out output
	out.line("// %s\ndigraph schema {", mark)
	out.line(`  graph [rankdir=RL, nodesep=0.4, ranksep=1.1, pack=true];`)
	out.line(`  node [shape=plain, fontname="Helvetica", fontsize=11];`)
	out.line(`  edge [dir=both, color="#64748b", fontname="Helvetica", fontsize=9];`)
	for _, t := range s.tables {
		isView := t.Kind == model.KindView
		out.line(`  t%d [label=<<table border="1" cellborder="0" cellspacing="0" cellpadding="4" color="#94a3b8"%s>`, t.number, when(isView, ` style="dashed"`))
		out.line(`    <tr><td colspan="3" bgcolor="#e2e8f0">%s<b>%s</b></td></tr>`, when(isView, "«view» "), dotText(t.String()))
		for i, column := range t.Columns {
			out.line(`    <tr><td align="left" port="l%d"><font point-size="8" color="#b45309">%s</font></td><td align="left">%s</td><td align="left" port="r%[1]d"><font color="#64748b">%[4]s</font></td></tr>`,
				i, dotText(strings.Join(t.keys(column), " ")), dotText(column.Name), dotText(column.Type+when(column.IsRequired(), " NOT NULL")))
		}
		out.line("  </table>>];")
	}
	arrows := []string{"teetee", "teeodot", "crowodot"}
	for _, l := range s.links {
		child, parent := l.counts()
		from, to := dotPort(l.child, l.from, "l", "w"), dotPort(l.parent, l.to, "r", "e")
		// Graphviz draws a loop between ports across the tables next to it.
		isLoop := l.child == l.parent
		if isLoop {
			from = dotPort(l.child, nil, "", "")
			to = from
		}
		out.line("  %s -> %s [arrowtail=%s, arrowhead=%s%s%s];", from, to, arrows[child], arrows[parent],
			when(l.IsLogical, ", style=dashed"), when((isLoop || len(l.from) != 1) && l.label() != "", ", label=<"+dotText(l.label())+">"))
	}
	out.line("}")
	return out.flush(w)
}

func dotPort(t *table, columns []*model.Column, cell, side string) string {
	node := "t" + strconv.Itoa(t.number)
	if columns == nil {
		return node
	}
	return node + ":" + cell + strconv.Itoa(slices.Index(t.Columns, columns[0])) + ":" + side
}

// dotText is never empty, which Graphviz would refuse.
func dotText(text string) string {
	if strings.TrimSpace(visible(text)) == "" {
		return " "
	}
	return strings.NewReplacer(`\`, `\\`, "]", "&#93;").Replace(html.EscapeString(visible(text)))
}
