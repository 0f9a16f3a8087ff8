package artefact

import (
	"slices"
	"strconv"
	"strings"

	"erkb/cli/render/portable"
	"erkb/model"
	"erkb/model/sqltype"
)

// Python writes dataclasses and enums for Python 3.10.
var Python = &Language{
	Name: "python", title: "Python", extension: ".py", comment: "#",
	reserved: "None True False Any Decimal Enum IntEnum NamedTuple Transition", schemas: pythonSchemas, machines: pythonMachines,
}

// pythonName is a field's name. A keyword, or a name that an annotation needs, gets a "_" after it.
func pythonName(name string) string {
	const taken = "and as assert async await break class continue def del elif else except finally for from global if import in is " +
		"lambda nonlocal not or pass raise return try while with yield str int float bool bytes list dt mro"
	if name = snake(name, strings.ToLower); slices.Contains(strings.Fields(taken), name) {
		return name + "_"
	}
	return name
}

func pythonSchemas(f *file) {
	f.line("\nfrom __future__ import annotations\n\nimport datetime as dt\nfrom dataclasses import dataclass\nfrom decimal import Decimal")
	f.line("from enum import Enum, IntEnum\nfrom typing import Any\nfrom uuid import UUID")
	for _, enum := range f.Enums {
		pythonEnum(f, enum)
	}
	for _, entity := range f.Entities {
		f.line("\n")
		f.comments("", entityNotes(entity)...)
		f.line("@dataclass(kw_only=True)\nclass %s:", f.entityNames[entity])
		members := scope{}
		for _, field := range entity.Fields {
			name, written := members.claim(pythonName(field.Name)), f.typeOf(field, pythonScalar)
			if field.IsList {
				written = "list[" + written + "]"
			}
			if isOptional(field) {
				written += " | None = None"
			}
			f.comments("    ", fieldNotes(field, name)...)
			f.line("    %s: %s", name, written)
		}
		if len(entity.Fields) == 0 {
			f.line("    pass")
		}
	}
}

func pythonEnum(f *file, enum *portable.Enum) {
	base := "str, Enum"
	if isNumbered(enum) {
		base = "IntEnum"
	}
	f.line("\n")
	f.comments("", enum.Description)
	f.line("class %s(%s):", f.enumNames[enum], base)
	members := scope{}
	for i, value := range enum.Values {
		literal := quote(value)
		if isNumbered(enum) {
			literal = strconv.FormatInt(enum.Numbers[i], 10)
		}
		f.line("    %s = %s", members.claim(snake(value, strings.ToUpper)), literal)
	}
	if len(enum.Values) == 0 {
		f.line("    pass")
	}
}

func pythonScalar(field *portable.Field) string {
	switch field.Portable {
	case model.TypeString, model.TypeText, model.TypeEnum:
		return "str"
	case model.TypeInteger:
		return "int"
	case model.TypeFloat:
		if field.Stored.Family == sqltype.Decimal {
			return "Decimal"
		}
		return "float"
	case model.TypeBoolean:
		return "bool"
	case model.TypeDateTime, model.TypeDate, model.TypeTime:
		return "dt." + string(field.Portable)
	case model.TypeUUID:
		return "UUID"
	case model.TypeBinary:
		return "bytes"
	default:
		return "Any"
	}
}

func pythonMachines(f *file) {
	f.line("\nfrom typing import NamedTuple\n\n\nclass Transition(NamedTuple):\n    source: str\n    target: str\n    trigger: str\n    guard: str\n")
	for _, m := range f.machines {
		name := snake(f.machineName(m), strings.ToUpper)
		f.line("")
		f.comments("", machineNote(m))
		f.line("%s: list[str] = [%s]", f.scope.claim(name+"_STATES"), quoteAll(allStates(m)))
		f.line("%s: list[Transition] = [", f.scope.claim(name+"_TRANSITIONS"))
		for _, t := range m.Transitions {
			f.comments("    ", portable.Lines(t.Location))
			f.line("    Transition(%s),", quoteAll([]string{t.From, t.To, t.Trigger, t.Guard}))
		}
		f.line("]")
	}
}
