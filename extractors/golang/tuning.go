package golang

// ormCaptures are those of queries/go/orms.scm.
var ormCaptures = []string{"orm.symbol"}
