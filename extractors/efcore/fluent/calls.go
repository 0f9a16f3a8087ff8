package fluent

import (
	"cmp"
	"slices"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/metadata"
	"erkb/extractors/efcore/relational"
)

// inert is the builder of something that has no bearing on tables, such as a function or a trigger.
type inert struct{}

func (inert) Class() (string, []*clr.Type) { return "", nil }

func (b inert) Invoke(*eval.Call) (eval.Value, bool) { return b, true }

// storeObject is a StoreObjectIdentifier. Where it is an argument, it stands for the entity's own table.
type storeObject struct{ name, schema eval.Value }

// storeObjectOf reads StoreObjectIdentifier.Create, which is null for an entity with no table, and Table.
func storeObjectOf(c *eval.Call) eval.Value {
	view, isEntity := c.Arg(0).(entityView)
	if !isEntity {
		return storeObject{c.Arg(0), c.Arg(1)}
	}
	table := relational.TableOf(view.entity)
	if c.Enum(1) == "View" {
		table = relational.ViewOf(view.entity)
	}
	if table.Name == "" {
		return nil
	}
	return storeObject{table.Name, orNull(table.Schema)}
}

func (storeObject) Class() (string, []*clr.Type) { return "StoreObjectIdentifier", nil }

func (o storeObject) Invoke(c *eval.Call) (eval.Value, bool) {
	if c.Name == "Schema" {
		return o.schema, true
	}
	return o.name, c.Name == "Name"
}

// configure runs the lambda that a call may have been given, and returns what the call then returns.
func configure(c *eval.Call, inner, outer eval.Value) eval.Value {
	for _, argument := range slices.Backward(c.Args) {
		if action, isFunc := argument.(*eval.Func); isFunc && !c.IsSelector(action) {
			c.Apply(action, inner)
			return outer
		}
	}
	return inner
}

func setText(setting *metadata.Setting[string], source metadata.Source, c *eval.Call, position int, names ...string) {
	if value, ok := c.Text(position, names...); ok {
		setting.Set(value, source)
	}
}

func setFlag(setting *metadata.Setting[bool], source metadata.Source, c *eval.Call, position int) {
	if value, ok := c.Flag(position); ok {
		setting.Set(value, source)
	}
}

func setNumber(setting *metadata.Setting[int], source metadata.Source, c *eval.Call, position int, names ...string) {
	if value, ok := c.Int(position, names...); ok {
		setting.Set(value, source)
	}
}

// typeGiven is the type that a call names as a type argument or with typeof.
func typeGiven(c *eval.Call) *clr.Type {
	given, _ := eval.First[*clr.Type](c)
	return cmp.Or(c.TypeArg(0), given)
}

// textsGiven lists the arguments that are strings, in order.
func textsGiven(c *eval.Call) []string {
	var texts []string
	for _, argument := range c.Args {
		if text, isText := argument.(string); isText {
			texts = append(texts, text)
		}
	}
	return texts
}

// hasNoEffect knows the methods, of any builder, that change nothing that a schema shows.
func hasNoEffect(method string) bool {
	switch method {
	case "UsePropertyAccessMode", "HasChangeTrackingStrategy", "HasField", "AutoInclude", "EnableLazyLoading", "IsComplete",
		"HasJsonPropertyName", "HasFillFactor", "IsCreatedOnline", "SortInTempDb", "UseDataCompression", "IsSparse",
		"HasCharSet", "HasStorageParameter", "IsUnlogged", "HasOperators", "HasNullSortOrder", "IsCreatedConcurrently",
		"AreNullsDistinct", "HasPrefixLength", "UseCompressionMethod", "HasSrid", "UseSqlOutputClause", "UseSqlReturningClause",
		"InsertUsingStoredProcedure", "UpdateUsingStoredProcedure", "DeleteUsingStoredProcedure", "MapToStoredProcedures",
		"HasPostgresExtension", "HasCollation", "HasDatabaseMaxSize", "HasServiceTier", "HasPerformanceLevel", "HasTableAnnotation",
		"HasEntitySetName", "HasParameterName", "ExcludeFromMigrations", "UseXminAsConcurrencyToken", "UseGuidCollation",
		"HasPostgresRange", "UseTablespace", "UseDatabaseTemplate", "HasIdentityOptions", "UseAutoincrement", "IsTsVectorExpressionIndex",
		"SetPropertyAccessMode", "SetNavigationAccessMode", "SetField", "SetBeforeSaveBehavior", "SetAfterSaveBehavior",
		"BeforeSaveBehavior", "AfterSaveBehavior", "SetIsTableExcludedFromMigrations", "SetIsEagerLoaded", "SetChangeTrackingStrategy",
		"SetValueGeneratorFactory", "RemoveAnnotation", "HasEmbeddedDiscriminatorName", "UseNamedDefaultConstraints":
		return true
	}
	return false
}
