package artefact

import (
	"go/format"
	"slices"
	"strconv"
	"strings"

	"erkb/cli/render/portable"
	"erkb/model"
	"erkb/model/sqltype"
)

// Go writes structs and typed constants.
var Go = &Language{
	Name: "go", title: "Go", extension: ".go", comment: "//",
	reserved: "Transition", schemas: goSchemas, machines: goMachines, finish: format.Source,
}

func goSchemas(f *file) {
	f.line("\npackage datamodel")
	usesTime := func(field *portable.Field) bool { return f.typeOf(field, goScalar) == "time.Time" }
	if slices.ContainsFunc(f.Entities, func(entity *portable.Entity) bool { return slices.ContainsFunc(entity.Fields, usesTime) }) {
		f.line("\nimport \"time\"")
	}
	for _, enum := range f.Enums {
		goEnum(f, enum)
	}
	for _, entity := range f.Entities {
		f.line("")
		f.comments("", entityNotes(entity)...)
		f.line("type %s struct {", f.entityNames[entity])
		members, keys := scope{}, scope{}
		for _, field := range entity.Fields {
			written := f.typeOf(field, goScalar)
			if field.IsList {
				written = "[]" + written
			} else if field.Entity != nil || isOptional(field) && written != "any" && written != "[]byte" {
				written = "*" + written
			}
			f.comments("\t", fieldNotes(field, "")...)
			f.line("\t%s %s %s", members.claim(goName(field.Name)), written, goTag(entity, field, keys))
		}
		f.line("}")
	}
}

// goName spells the common initialisms as Go does.
func goName(name string) string {
	parts := words(pascal(name))
	for i, part := range parts {
		if slices.Contains([]string{"Id", "Url", "Uri", "Uuid", "Api", "Http", "Json", "Html", "Sql", "Ip"}, part) {
			parts[i] = strings.ToUpper(part)
		}
	}
	return strings.Join(parts, "")
}

// goTag holds the field's true name: its JSON key for a plain type, and else its column.
func goTag(entity *portable.Entity, field *portable.Field, keys scope) string {
	key := "db"
	if entity.Kind == model.KindType && keys.claim(field.Name) == field.Name && !strings.ContainsAny(field.Name, `,"\ `) && field.Name != "-" {
		key = "json"
	}
	tag := key + ":" + strconv.Quote(field.Name)
	if strconv.CanBackquote(tag) {
		return "`" + tag + "`"
	}
	return strconv.Quote(tag)
}

func goEnum(f *file, enum *portable.Enum) {
	name, base := f.enumNames[enum], "string"
	if isNumbered(enum) {
		base = "int64"
	}
	f.line("")
	f.comments("", enum.Description)
	if f.line("type %s %s", name, base); len(enum.Values) == 0 {
		return
	}
	f.line("\nconst (")
	for i, value := range enum.Values {
		literal := quote(value)
		if isNumbered(enum) {
			literal = strconv.FormatInt(enum.Numbers[i], 10)
		}
		f.line("\t%s %s = %s", f.scope.claim(name+pascal(value)), name, literal)
	}
	f.line(")")
}

func goScalar(field *portable.Field) string {
	switch field.Portable {
	case model.TypeString, model.TypeText, model.TypeUUID, model.TypeTime, model.TypeEnum:
		return "string"
	case model.TypeInteger:
		if field.Stored.Family == sqltype.Integer && field.Stored.Unsigned && field.Stored.Bytes == 8 {
			return "uint64"
		}
		return "int64"
	case model.TypeFloat:
		return "float64"
	case model.TypeBoolean:
		return "bool"
	case model.TypeDateTime, model.TypeDate:
		return "time.Time"
	case model.TypeBinary:
		return "[]byte"
	default:
		return "any"
	}
}

func goMachines(f *file) {
	f.line("\npackage datamodel\n\n// Transition is one allowed change of state.\ntype Transition struct{ From, To, Trigger, Guard string }")
	for _, m := range f.machines {
		f.line("")
		f.comments("", machineNote(m))
		f.line("var (\n%s = []string{%s}", f.scope.claim(f.machineName(m)+"States"), quoteAll(allStates(m)))
		f.line("%s = []Transition{", f.scope.claim(f.machineName(m)+"Transitions"))
		for _, t := range m.Transitions {
			f.comments("", portable.Lines(t.Location))
			f.line("{From: %s, To: %s, Trigger: %s, Guard: %s},", quote(t.From), quote(t.To), quote(t.Trigger), quote(t.Guard))
		}
		f.line("}\n)")
	}
}
