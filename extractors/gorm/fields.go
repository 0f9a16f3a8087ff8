package gorm

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// maxNesting bounds embedded structs and named types, which faulty code may close into a ring, and maxFields
// the fields that embedding can multiply.
const (
	maxNesting = 32
	maxFields  = 20_000
)

// settings is a gorm tag, by its keys in capitals. A key with no value has "true".
type settings map[string]string

func parseSettings(tag, separator string) settings {
	parsed := settings{}
	for part := range strings.SplitSeq(strings.ReplaceAll(tag, `\`+separator, "\x00"), separator) {
		key, value, hasValue := strings.Cut(strings.ReplaceAll(part, "\x00", separator), ":")
		if !hasValue {
			value = "true"
		}
		if key = strings.ToUpper(strings.TrimSpace(key)); key != "" {
			parsed[key] = value
		}
	}
	return parsed
}

func tagOf(member *code.Member) string { return member.Attributes.Find("gorm").Arg(0).Str() }

func settingsOf(member *code.Member) settings { return parseSettings(tagOf(member), ";") }

func (s settings) has(key string) bool {
	_, found := s[key]
	return found
}

func (s settings) isOn(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return s[key] != "" && !strings.EqualFold(s[key], "false") })
}

func (s settings) number(key string) int {
	number, _ := strconv.Atoi(s[key])
	return number
}

func (s settings) list(keys ...string) (names []string) {
	for _, key := range keys {
		for name := range strings.SplitSeq(s[key], ",") {
			if name = strings.TrimSpace(name); name != "" {
				names = append(names, name)
			}
		}
	}
	return names
}

// dataType is how GORM classes a Go type: "bool", "int", "uint", "float", "string", "time", "bytes", a type of the
// database, or "" with the struct that it is or lists.
type dataType struct {
	kind   string
	size   int
	target *code.Type
	isList bool
	// isForeign is set for a type from another module that is not known.
	isForeign bool
}

type field struct {
	dataType
	name, column string
	// path is its name with those of the fields that embed it.
	path     string
	tag      string
	settings settings
	isKey    bool
	depth    int
	// copied is the key that the field points at, whose type it takes.
	copied *field
	// written is its Go type.
	written *code.TypeRef
	at      model.Location
}

// fieldsOf lists a struct's fields, with those that it embeds in their place.
func (r *resolver) fieldsOf(declared *code.Type, outer []*code.Type) []*field {
	if declared.Kind == code.Alias && len(declared.Bases) > 0 && len(outer) < maxNesting {
		if named := r.program.ResolveType(declared.Bases[0]); named != nil {
			return r.fieldsOf(named, append(outer, declared))
		}
	}
	var fields []*field
	for _, member := range declared.Members {
		if !isCapital(member.Name, 0) || member.Type == nil || len(fields) > maxFields {
			continue
		}
		f := &field{name: member.Name, path: member.Name, tag: tagOf(member), dataType: r.typeOf(member.Type, 0), written: member.Type, at: member.Location()}
		if r.isLegacy {
			f.tag = member.Attributes.Find("sql").Arg(0).Str() + ";" + f.tag
		}
		f.settings = parseSettings(f.tag, ";")
		f.isKey = f.settings.isOn("PRIMARYKEY", "PRIMARY_KEY")
		switch {
		case f.settings.has("-"):
		case f.settings.has("EMBEDDED") || member.Is("embedded") && f.kind == "":
			fields = append(fields, r.embed(f, member, append(outer, declared))...)
		default:
			if serializer := cmp.Or(f.settings["SERIALIZER"], f.settings["JSON"]); serializer != "" && (f.kind == "" || f.kind == "bytes") {
				f.kind = "string"
			}
			if f.kind != "" || f.settings.has("TYPE") && !f.settings.has("MANY2MANY") || f.isForeign && !f.isList && !f.settings.has("FOREIGNKEY") {
				f.column, f.target = cmp.Or(f.settings["COLUMN"], r.naming.column(f.name)), nil
			}
			fields = append(fields, f)
		}
	}
	return fields
}

func (r *resolver) embed(outerField *field, member *code.Member, outer []*code.Type) []*field {
	var fields []*field
	switch {
	case r.externalName(member.Type) == "gorm.Model":
		fields = r.modelFields(outerField.at)
	case outerField.target != nil && len(outer) < maxNesting && !slices.Contains(outer, outerField.target):
		if r.embedded[outerField.target] == nil {
			r.embedded[outerField.target] = r.fieldsOf(outerField.target, outer)
		}
		fields = r.embedded[outerField.target]
	case outerField.isForeign && !strings.HasPrefix(r.externalName(member.Type), "sync."), outerField.target == nil && !member.Is("embedded"):
		outerField.isForeign = true
		return []*field{outerField} // it has no column and no target, which marks the table as incomplete
	}
	copies := make([]*field, len(fields))
	for i, f := range fields {
		copies[i] = new(*f)
		if argument := typeArgument(f.written, outerField); argument != nil {
			copies[i].dataType, copies[i].written = r.typeOf(argument, 0), argument
		}
		if copies[i].depth++; f.column != "" {
			copies[i].column = cmp.Or(outerField.settings["EMBEDDEDPREFIX"], outerField.settings["EMBEDDED_PREFIX"]) + f.column
		}
		if !member.Is("embedded") {
			copies[i].path = member.Name + "." + f.path
		}
	}
	return copies
}

// typeArgument is the type that an embedding field gives to a type parameter, or nil for any other type.
func typeArgument(written *code.TypeRef, embedding *field) *code.TypeRef {
	if written == nil || embedding.target == nil {
		return nil
	}
	position := slices.IndexFunc(embedding.target.TypeParameters, func(parameter *code.TypeParameter) bool { return written.Is(parameter.Name) })
	if position < 0 {
		return nil
	}
	return embedding.written.Arg(position)
}

// modelFields are those of gorm.Model.
func (r *resolver) modelFields(at model.Location) []*field {
	var fields []*field
	for _, each := range [][3]string{{"ID", "uint", "primarykey"}, {"CreatedAt", "time"}, {"UpdatedAt", "time"}, {"DeletedAt", "time", "index"}} {
		fields = append(fields, &field{
			name: each[0], path: each[0], column: r.naming.column(each[0]), dataType: r.builtInType(each[1]), tag: each[2],
			settings: parseSettings(each[2], ";"), isKey: each[0] == "ID", at: at,
		})
	}
	return fields
}

// externalName is "package.Type" for a type from another module, whatever name the file imports it under.
func (r *resolver) externalName(ref *code.TypeRef) string {
	for _, match := range ref.File.Matches(eval.SymbolCapture) {
		if capture, _ := match.Capture(eval.SymbolCapture); capture.End == ref.End {
			return match.Property("means")
		}
	}
	if ref.Qualifier == "" {
		return ""
	}
	module, isExternal := strings.CutSuffix(r.program.Lookup(ref.File, ref.FullName()).External, "."+ref.Name)
	if !isExternal {
		return ""
	}
	for _, name := range slices.Backward(strings.Split(module, "/")) {
		if strings.Trim(name, "v0123456789") != "" {
			return strings.TrimSuffix(strings.TrimPrefix(name, "go."), ".v4") + "." + ref.Name
		}
	}
	return ""
}

func (r *resolver) builtInType(name string) dataType {
	kind := strings.TrimRight(name, "0123456789")
	size, _ := strconv.Atoi(name[len(kind):])
	switch kind {
	case "byte":
		return dataType{kind: "uint", size: 8}
	case "rune":
		return dataType{kind: "int", size: 32}
	case "int", "uint", "float":
		if size == 0 && r.isLegacy {
			size = 31 // version 1 stores both int and uint in four bytes
		}
		return dataType{kind: kind, size: cmp.Or(size, 64)}
	case "bool", "string", "time":
		return dataType{kind: kind}
	}
	return dataType{}
}

func (r *resolver) typeOf(ref *code.TypeRef, depth int) dataType {
	switch {
	case ref == nil || depth > maxNesting:
		return dataType{}
	case ref.Shape == code.ArrayOf && ref.Arg(0).Is("byte", "uint8"):
		return dataType{kind: "bytes"}
	case ref.Shape == code.ArrayOf:
		element := r.typeOf(ref.Arg(0), depth+1)
		return dataType{target: element.target, isList: true, isForeign: element.isForeign}
	case ref.Shape != code.Named || ref.Is("map", "any"):
		return dataType{}
	}
	if known := r.builtInType(ref.Name); known.kind != "" && ref.Qualifier == "" && ref.Name != "time" {
		return known
	}
	if name := r.externalName(ref); name != "" {
		return r.externalType(name, ref, depth)
	}
	declared := r.program.ResolveType(ref)
	if declared == nil {
		return dataType{isForeign: true}
	}
	return r.declaredType(declared, depth)
}

func (r *resolver) declaredType(declared *code.Type, depth int) dataType {
	var found dataType
	isValuer := r.method(declared, "Value") != nil
	switch {
	case declared.Kind == code.Alias && len(declared.Bases) > 0:
		found = r.typeOf(declared.Bases[0], depth+1)
	case declared.Kind != code.Struct:
	case len(declared.Members) > 0 && (isValuer || declared.Members[0].Is("embedded") && len(declared.Members) == 1):
		// A struct that is one value is stored as its first field, and one that only wraps such a value is one too.
		if found = r.typeOf(declared.Members[0].Type, depth+1); isValuer || found.kind != "" && found.kind != "time" {
			break
		}
		fallthrough
	default:
		found = dataType{target: declared}
	}
	if isValuer && found.kind == "" {
		found = dataType{kind: "bytes"}
	}
	if own := r.method(declared, "GormDataType"); own != nil && r.returned(own).Str() != "" {
		found = dataType{kind: r.returned(own).Str(), size: found.size}
	}
	return found
}

func (r *resolver) externalType(name string, ref *code.TypeRef, depth int) dataType {
	switch module, typeName, _ := strings.Cut(name, "."); {
	case name == "sql.Null":
		return r.typeOf(ref.Arg(0), depth+1)
	case module == "sql" || module == "null":
		return dataType{isForeign: true}.or(r.builtInType(strings.ToLower(strings.TrimPrefix(typeName, "Null"))))
	case name == "time.Time" || name == "gorm.DeletedAt" || name == "pq.NullTime":
		return dataType{kind: "time"}
	case name == "time.Duration":
		return dataType{kind: "int", size: 64}
	case name == "soft_delete.DeletedAt":
		return dataType{kind: "uint", size: 64}
	case name == "json.RawMessage":
		return dataType{kind: "bytes"}
	case module == "datatypes" && strings.HasPrefix(typeName, "JSON"), name == "postgres.Jsonb":
		return dataType{kind: orm.Stored("", "jsonb", "json", "json", "nvarchar(max)").In(r.Dialect)}
	case name == "datatypes.Date":
		return dataType{kind: "date"}
	case typeName == "UUID" || typeName == "NullUUID" || module == "decimal" || name == "datatypes.URL":
		return dataType{kind: "string"}
	}
	return dataType{isForeign: true}
}

func (t dataType) or(better dataType) dataType {
	if better.kind != "" {
		return better
	}
	return t
}
