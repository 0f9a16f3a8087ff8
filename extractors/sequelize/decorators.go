package sequelize

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
)

// decorated is a class of sequelize-typescript or of Sequelize 7, with all that its bases declare.
type decorated struct {
	*definition
	// foreignKeys lists each @ForeignKey by its property.
	foreignKeys []eval.Entry
	// associations are the decorators that make them, by property.
	associations []eval.Entry
	indexes      map[string]*eval.Value
}

// addDecorated turns decorators into the calls of init and of the associations that they stand for.
func (d *discovery) addDecorated() {
	var classes []*decorated
	byClass := map[*eval.Value]*decorated{}
	for _, class := range slices.Concat(d.listed, d.classes) {
		if !class.Is(eval.Class) || class.Data != nil {
			continue
		}
		if found := d.readClass(class); found != nil {
			class.Data = d.add(found.definition)
			classes, byClass[class] = append(classes, found), found
		}
	}
	var calls []*eval.Value
	for _, class := range classes {
		for _, association := range class.associations {
			calls = append(calls, d.association(class, association, byClass))
		}
	}
	d.associations = append(calls, d.associations...)
}

func (d *discovery) decorators(written code.Attributes, class *eval.Value) []*eval.Value {
	return slices.DeleteFunc(d.machine.Decorators(written, class), func(v *eval.Value) bool { return !isSequelize(v) })
}

func isAbstract(decorator *eval.Value) bool {
	return decorator.Named("Abstract") && decorator.Of.Named("Table")
}

// isModel holds for a class with @Table. Sequelize 7 needs only a decorated property, or a place in a list of models.
func (d *discovery) isModel(class *eval.Value, own []*eval.Value) bool {
	switch {
	case class.Class.Is("abstract") || slices.ContainsFunc(own, isAbstract):
		return false
	case len(own) > 0 && (isVersion7(class) || slices.ContainsFunc(own, func(decorator *eval.Value) bool { return decorator.Named("Table") })):
		return true
	}
	isDecorated := slices.ContainsFunc(class.Class.Members, func(member *code.Member) bool { return len(member.Attributes) > 0 })
	return isVersion7(class) && (isDecorated || slices.Contains(d.listed, class))
}

func (d *discovery) readClass(class *eval.Value) *decorated {
	own := d.decorators(class.Class.Attributes, class)
	if !d.isModel(class, own) {
		return nil
	}
	name := eval.Text(class.Text)
	for _, decorator := range own {
		name = cmp.Or(decorator.Arg(0).Get("modelName"), name)
	}
	c := &decorated{indexes: map[string]*eval.Value{}, definition: &definition{
		value: class, name: name,
		attributes: eval.Merge(), options: eval.Merge(), at: class.At,
	}}
	indexes := eval.ListOf()
	for _, base := range slices.Backward(class.Lineage()) {
		if !base.Is(eval.Class) {
			continue
		}
		for _, member := range base.Class.Members {
			c.addProperty(d.machine, member, base, d.decorators(member.Attributes, base), indexes)
		}
		for _, decorator := range d.decorators(base.Class.Attributes, base) {
			if decorator.Named("Table") || isAbstract(decorator) {
				c.options = eval.Merge(c.options, decorator.Arg(0))
			}
		}
	}
	if given := c.options.Get("indexes"); given == nil || isVersion7(class) {
		c.options.Entries.Set("indexes", eval.ListOf(slices.Concat(given.List(), indexes.Items)...))
	}
	return c
}

func (c *decorated) addProperty(m *eval.Machine, member *code.Member, owner *eval.Value, decorators []*eval.Value, indexes *eval.Value) {
	attribute, isColumn := eval.Merge(), false
	for _, decorator := range slices.Backward(decorators) {
		first := decorator.Arg(0)
		switch name := decorator.Text; name {
		case "Column", "Attribute":
			if isColumn = true; first.Is(eval.Dict) {
				attribute = eval.Merge(attribute, first)
			} else if first != nil {
				attribute.Entries.Set("type", first)
			}
		case "PrimaryKey", "AutoIncrement", "AllowNull", "Unique", "Comment", "ColumnName":
			attribute.Entries.Set(lowerFirst(name), cmp.Or(first, &eval.Value{Kind: eval.Bool, Text: "true", At: decorator.At}))
		case "NotNull":
			// In sequelize-typescript it is only a validator.
			if isVersion7(decorator) {
				attribute.Entries.Set("allowNull", &eval.Value{Kind: eval.Bool, Text: strconv.FormatBool(first.IsFalse()), At: decorator.At})
			}
		case "Version":
			c.options.Entries.Set("version", eval.Text(member.Name))
		case "Default":
			attribute.Entries.Set("defaultValue", cmp.Or(first, eval.Nothing()))
		case "CreatedAt", "UpdatedAt", "DeletedAt":
			c.options.Entries.Set(lowerFirst(name), eval.Text(member.Name))
			c.options.Entries.Set("timestamps", eval.Truth(true))
			if name == "DeletedAt" {
				c.options.Entries.Set("paranoid", eval.Truth(true))
			}
		case "ForeignKey":
			c.foreignKeys = append(c.foreignKeys, eval.Entry{Key: member.Name, Value: m.Resolved(first)})
		case "BelongsTo", "HasMany", "HasOne", "BelongsToMany":
			c.associations = append(c.associations, eval.Entry{Key: member.Name, Value: decorator})
		case "Index", "createIndexDecorator":
			c.addToIndex(member.Name, decorator, first, indexes)
		case "": // what createIndexDecorator made, called with the field's options
			if decorator.Of.Named("createIndexDecorator") {
				c.addToIndex(member.Name, decorator.Of, first, indexes)
			}
		}
	}
	if !isColumn {
		return
	}
	if attribute.Get("type") == nil {
		attribute.Entries.Set("type", inferredType(orm.DesignType(m.TypeOf(member.Type, owner))))
	}
	c.attributes.Entries.Put(eval.Entry{Key: member.Name, Value: attribute, At: member.NameSpan})
}

func lowerFirst(name string) string { return strings.ToLower(name[:1]) + name[1:] }

func inferredType(constructor string) *eval.Value {
	switch constructor {
	case "Number":
		constructor = "INTEGER"
	case "Buffer":
		constructor = "BLOB"
	}
	return eval.External("sequelize." + strings.ToUpper(constructor))
}

// addToIndex adds a field to the index of that name, or to a new one.
func (c *decorated) addToIndex(property string, decorator, fieldOptions, indexes *eval.Value) {
	given := decorator.Arg(0)
	name := cmp.Or(given.Str(), given.Get("name").Str())
	key := name
	if key == "" && decorator.Named("createIndexDecorator") && given != nil {
		key = given.At.Text()
	}
	index := c.indexes[key]
	if index == nil || key == "" {
		index = eval.Merge(given)
		index.At = decorator.At
		index.Entries.Set("name", eval.Text(name))
		index.Entries.Set("fields", eval.ListOf())
		c.indexes[key], indexes.Items = index, append(indexes.Items, index)
	}
	field := eval.Merge(fieldOptions)
	field.Entries.Set("name", eval.Text(property))
	index.Get("fields").Items = append(index.Get("fields").Items, field)
}

// association makes the call for a decorator. A key that it does not name is the property with @ForeignKey.
func (d *discovery) association(c *decorated, property eval.Entry, byClass map[*eval.Value]*decorated) *eval.Value {
	decorator := property.Value
	target, options := d.machine.Resolved(cmp.Or(decorator.Arg(0), &eval.Value{})), optionsOf(decorator)
	options.Entries.Set("as", cmp.Or(options.Get("as"), eval.Text(property.Key)))
	setKey := func(option string, position int, holder *decorated, pointsAt *eval.Value) {
		given := options.Get(option)
		if decorator.Arg(position).Is(eval.String) {
			given = decorator.Arg(position)
		}
		key := eval.Merge(given)
		if name := cmp.Or(given.Str(), given.Get("name").Str(), holder.keyTo(pointsAt)); name != "" {
			key.Entries.Set("name", eval.Text(name))
		}
		options.Entries.Set(option, key)
	}
	switch decorator.Text {
	case "BelongsTo":
		setKey("foreignKey", 1, c, target)
	case "BelongsToMany":
		given := cmp.Or(options.Get("through"), decorator.Arg(1), &eval.Value{})
		through := eval.Merge(given)
		through.Entries.Set("model", d.machine.Resolved(cmp.Or(given.Get("model"), given)))
		options.Entries.Set("through", through)
		setKey("foreignKey", 2, byClass[through.Get("model")], c.value)
		setKey("otherKey", 3, byClass[through.Get("model")], target)
	default:
		setKey("foreignKey", 1, byClass[target], c.value)
	}
	return &eval.Value{Kind: eval.Call, Text: lowerFirst(decorator.Text), Of: c.value, Items: []*eval.Value{target, options}, At: decorator.At}
}

// keyTo is the first property whose @ForeignKey names a class or one of its bases.
func (c *decorated) keyTo(class *eval.Value) string {
	if c == nil {
		return ""
	}
	for _, key := range c.foreignKeys {
		if slices.Contains(class.Lineage(), key.Value) {
			return key.Key
		}
	}
	return ""
}
