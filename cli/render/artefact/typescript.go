package artefact

import (
	"strconv"
	"strings"
	"unicode"

	"erkb/cli/render/portable"
	"erkb/model"
)

// TypeScript writes interfaces and enums.
var TypeScript = &Language{
	Name: "typescript", title: "TypeScript", extension: ".ts", comment: "//",
	reserved: "Date Uint8Array Object Symbol Transition", schemas: typeScriptSchemas, machines: typeScriptMachines,
}

func typeScriptDoc(f *file, indent string, notes ...string) {
	lines := printable(notes)
	for i, line := range lines {
		lines[i] = strings.ReplaceAll(line, "*/", `*\/`)
	}
	if len(lines) == 1 {
		f.line("%s/** %s */", indent, lines[0])
	} else if len(lines) > 1 {
		f.line("%[1]s/**\n%[1]s * %[2]s\n%[1]s */", indent, strings.Join(lines, "\n"+indent+" * "))
	}
}

func typeScriptSchemas(f *file) {
	if len(f.Enums)+len(f.Entities) == 0 {
		f.line("\nexport {};")
	}
	for _, enum := range f.Enums {
		f.line("")
		typeScriptDoc(f, "", enum.Description)
		f.line("export enum %s {", f.enumNames[enum])
		members := newScope("Infinity NaN")
		for i, value := range enum.Values {
			literal := quote(value)
			if isNumbered(enum) {
				literal = strconv.FormatInt(enum.Numbers[i], 10)
			}
			f.line("  %s = %s,", members.claim(pascal(value)), literal)
		}
		f.line("}")
	}
	for _, entity := range f.Entities {
		f.line("")
		typeScriptDoc(f, "", entityNotes(entity)...)
		f.line("export interface %s {", f.entityNames[entity])
		members := scope{}
		for _, field := range entity.Fields {
			typeScriptDoc(f, "  ", fieldNotes(field, "")...)
			typeScriptField(f, entity, field, members.claim(strings.ToValidUTF8(field.Name, "\uFFFD")))
		}
		f.line("}")
	}
}

// typeScriptField keeps a field's own name, which is the key of a row or of JSON.
func typeScriptField(f *file, entity *portable.Entity, field *portable.Field, name string) {
	if name == "" || name[0] <= '9' || strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !isNameLetter(r) && (r > '9' || !unicode.IsDigit(r)) }) {
		name = quote(name)
	}
	written := f.typeOf(field, typeScriptScalar)
	if field.IsList {
		written += "[]"
	}
	if isOptional(field) && written != "unknown" {
		written += " | null"
	}
	if isOptional(field) && entity.Kind == model.KindType {
		name += "?"
	}
	f.line("  %s: %s;", name, written)
}

func typeScriptScalar(field *portable.Field) string {
	switch field.Portable {
	case model.TypeString, model.TypeText, model.TypeUUID, model.TypeTime, model.TypeEnum:
		return "string"
	case model.TypeInteger, model.TypeFloat:
		return "number"
	case model.TypeBoolean:
		return "boolean"
	case model.TypeDateTime, model.TypeDate:
		return "Date"
	case model.TypeBinary:
		return "Uint8Array"
	default:
		return "unknown"
	}
}

func typeScriptMachines(f *file) {
	f.line("\nexport interface Transition<State> {\n  from: State | %q;\n  to: State;\n  trigger: string;\n  guard: string;\n}", model.AnyState)
	for _, m := range f.machines {
		name := f.scope.claim(f.machineName(m) + "State")
		var states []string
		for _, state := range allStates(m) {
			states = append(states, quote(state))
		}
		f.line("\nexport type %s = %s;\n", name, strings.Join(append(states, "never")[:max(len(states), 1)], " | "))
		typeScriptDoc(f, "", machineNote(m))
		f.line("export const %s: readonly Transition<%s>[] = [", f.scope.claim(f.machineName(m)+"Transitions"), name)
		for _, t := range m.Transitions {
			f.comments("  ", portable.Lines(t.Location))
			f.line("  { from: %s, to: %s, trigger: %s, guard: %s },", quote(t.From), quote(t.To), quote(t.Trigger), quote(t.Guard))
		}
		f.line("];")
	}
}
