package csharp

// efcoreCaptures are those of queries/csharp/efcore.scm.
var efcoreCaptures = []string{
	"efcore.annotation", "efcore.attribute", "efcore.call",
	"efcore.table", "efcore.schema", "efcore.column", "efcore.type", "efcore.length", "efcore.precision", "efcore.scale",
	"efcore.required", "efcore.key", "efcore.ignored",
}

// efcoreWords are the words whose files Index.Mentioning lists. Each costs one pass over all the C#.
var efcoreWords = []string{"OnModelCreating", "UseSql", "UseNpgsql", "UseMyS", "NamingConvention", "Identity<", "Stores.", "Npgsql.Enable"}
