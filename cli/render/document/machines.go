package document

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"erkb/cli/render/md"
	"erkb/cli/render/portable"
	"erkb/model"
)

func (w *writer) stateMachine(machine *portable.Machine) {
	w.paragraph("#### State Machine: " + md.Text(machine.Title))
	states := make([]string, len(machine.States))
	for i, state := range machine.States {
		if states[i] = md.Code(state); state == machine.Initial {
			states[i] += " (initial)"
		}
	}
	w.paragraph(fmt.Sprintf("%s Field: %s. States: %s.", inferred(machine.Confidence), md.Code(machine.Field), strings.Join(states, ", ")))
	var rows [][]string
	for _, t := range machine.Transitions {
		from := md.Text(t.From)
		if t.From == model.AnyState {
			from += " (any)"
		}
		rows = append(rows, []string{from, md.Text(t.To), md.Code(t.Trigger), md.Code(t.Guard), lines(t.Location)})
	}
	if md.Table(w, []string{"From", "To", "Trigger", "Guard", "Source"}, rows); len(rows) == 0 {
		w.paragraph("No transition was found in the code.")
	}
	w.paragraph("```mermaid\n" + stateDiagram(machine.StateMachine) + "```")
}

func stateDiagram(machine *model.StateMachine) string {
	var declarations, arrows []string
	ids := map[string]string{}
	id := func(state string) string {
		if ids[state] == "" {
			ids[state] = state
			if !isPlainState(state) {
				ids[state] = fmt.Sprintf("s__%d", len(declarations)+1)
				label := state
				if state == model.AnyState {
					label = "any state"
				}
				declarations = append(declarations, fmt.Sprintf(`state "%s" as %s`, cmp.Or(mermaidText(label), "(empty)"), ids[state]))
			}
		}
		return ids[state]
	}
	if machine.Initial != "" {
		arrows = append(arrows, "[*] --> "+id(machine.Initial))
	}
	drawn := map[string]bool{}
	for _, t := range machine.Transitions {
		if arrow := strings.TrimSuffix(id(t.From)+" --> "+id(t.To)+": "+mermaidText(t.Trigger), ": "); !drawn[arrow] {
			arrows, drawn[arrow] = append(arrows, arrow), true
		}
	}
	for _, state := range machine.States {
		if ids[state] == "" && id(state) == state {
			arrows = append(arrows, state)
		}
	}
	return strings.Join(slices.Concat([]string{"stateDiagram-v2"}, declarations, arrows), "\n    ") + "\n"
}

// isPlainState holds for a name that Mermaid takes as an id, and does not take for a keyword.
func isPlainState(state string) bool {
	keywords := []string{"state", "note", "class", "classdef", "style", "direction", "default", "scale", "hide", "end", "as", "click", "href", "root", "acctitle", "accdescr"}
	isOdd := func(r rune) bool {
		return r > unicode.MaxASCII || r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}
	return state != "" && !strings.ContainsFunc(state, isOdd) && !strings.Contains(state, "__") &&
		!slices.Contains(keywords, strings.ToLower(state)) && !strings.HasSuffix(strings.ToLower(state), "direction")
}

// mermaidText spells all but letters, digits and a few marks as Mermaid's character codes.
func mermaidText(text string) string {
	var spelled strings.Builder
	text = strings.Join(strings.Fields(text), " ")
	// "direction LR" is a command wherever it stands.
	hasCommand := strings.Contains(strings.ToLower(text), "direction")
	for _, r := range text {
		if unicode.IsLetter(r) && (!hasCommand || r|0x20 != 'd') || unicode.IsDigit(r) || strings.ContainsRune(" _.,!?/", r) {
			spelled.WriteRune(r)
		} else if unicode.IsPrint(r) {
			fmt.Fprintf(&spelled, "#%d;", r)
		}
	}
	return spelled.String()
}
