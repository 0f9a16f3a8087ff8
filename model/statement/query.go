package statement

// Query is anything that gives rows: terms joined by UNION and the like, or the output of a Change.
type Query struct {
	Span
	With []CommonTable
	// Terms is empty where Change is set. The first term names the columns.
	Terms  []*Select
	Change *Change
	// Order holds the keys of ORDER BY that can name the select list in every dialect, and Sorting the rest of
	// ORDER BY and LIMIT.
	Order, Sorting []*Expr
	// IsDocument is set by FOR XML and FOR JSON, which turn the rows into one value.
	IsDocument bool
}

// CommonTable is one query of a WITH clause.
type CommonTable struct {
	Name    Name
	Columns []Name
	Query   *Query
	// IsOpen is set when it has further columns, as a SEARCH clause adds.
	IsOpen bool
}

// Select is one term of a query: a SELECT, a VALUES list (Rows) or a query in parentheses (Nested).
type Select struct {
	Items  []Item
	Rows   []Row
	Nested *Query
	Into   Name
	From   []*Source
	Where  []*Expr
	// Grouping holds GROUP BY and DISTINCT ON, and Having holds HAVING and WINDOW. Some dialects let them name Items.
	Grouping, Having []*Expr
	// IsOpen is set when a run-time fragment may add to Items or From.
	IsOpen bool
}

// Item is one entry of a select list.
type Item struct {
	Span
	Value *Expr
	Alias Name
}

// Row is one row of a VALUES list. Width is -1 where it is known only at run time.
type Row struct {
	Span
	Width int
	// Values leaves out constants unless IsWhole is set.
	Values  []*Expr
	IsWhole bool
}

// Source is one thing in a FROM clause: a table (Name), a function (Call), a Query, or a Pivot of the
// sources before it.
type Source struct {
	Span
	Name  Name
	Call  *Expr
	Query *Query
	Pivot *Pivot
	Alias Name
	// Columns renames the columns, and Definitions states those of a function.
	Columns     []Name
	Definitions []ColumnDefinition
	// IsOpen is set when the source has columns besides those.
	IsOpen bool
	// IsLateral lets Query see the sources before it.
	IsLateral bool
	// AfterComma is set when the source starts a new run of joins.
	AfterComma bool
	// IsNested is set within a join in parentheses, whose ON clauses see less than the sources before it.
	IsNested  bool
	IsNatural bool
	Using     []Name
	// On holds each ON clause that follows the source; nested joins give it several.
	On []*Expr
}

// Pivot turns rows into columns, or the reverse.
type Pivot struct {
	// Consumed names the columns that it takes away.
	Consumed []*Expr
	Added    []Name
}

// Change is an INSERT, UPDATE, DELETE, MERGE or TRUNCATE.
type Change struct {
	Span
	With []CommonTable
	// Targets has several items only in MySQL's DELETE and PostgreSQL's TRUNCATE.
	Targets []*Source
	From    []*Source
	Where   []*Expr
	Actions []*Action
	Outputs []Output
	IsMerge bool
	// IgnoresErrors is set by IGNORE, with which a row that does not fit is mended or passed over.
	IgnoresErrors bool
	// IsOpen is set when a run-time fragment may add columns, values or sources.
	IsOpen bool
}

// Verb is what an Action does.
type Verb uint8

// The verbs. Upsert is the update that an INSERT falls back on.
const (
	Delete Verb = iota
	Insert
	Update
	Upsert
)

// Sight is the side of a MERGE whose columns an Action can name.
type Sight uint8

// The sights.
const (
	BothSides Sight = iota
	SourceOnly
	TargetOnly
)

// Action is one thing that a Change does to its target.
type Action struct {
	Verb  Verb
	Sight Sight
	// Columns are those written. HasColumns tells an INSERT with an empty list from one with none.
	Columns    []Name
	HasColumns bool
	// Rows or Call feeds an INSERT.
	Rows *Query
	Call *Call
	// Assigned holds the values of the form "column = value", and Values the others and the conditions.
	Assigned []Assignment
	Values   []*Expr
	// Conflict holds the key on which an Upsert acts.
	Conflict []*Expr
	// RowAlias is MySQL's name for the new row.
	RowAlias *Source
}

// Assignment gives a value to one of an Action's Columns.
type Assignment struct {
	Column int
	Value  *Expr
}

// Output is an OUTPUT or RETURNING clause.
type Output struct {
	Span
	Items   []Item
	Into    Name
	Columns []Name
}

// ExprKind tells apart the expressions that matter to binding.
type ExprKind uint8

// The kinds of expression.
const (
	Compound   ExprKind = iota // any other; Args holds the parts that name or compare something
	Column                     // Name
	Star                       // Name is the qualifier
	Variable                   // Name
	Text                       // Text is the value
	Number                     // Text is as written
	Null                       // NULL or DEFAULT
	Function                   // Name, Args and Arity
	Cast                       // Text is the type
	Equality                   // two Args
	Comparison                 // the first of Args is compared with each other one
	Subquery                   // Query
)

// Expr is an expression, with no more structure than binding needs.
type Expr struct {
	// Name.Span is that of the whole expression, or of a function's name.
	Name Name
	Kind ExprKind
	// Arity counts the arguments of a function, or is -1 where they are known only at run time.
	Arity int32
	Text  string
	Args  []*Expr
	Query *Query
}
