package typescript

// ormCaptures are those of queries/typescript/orms.scm.
var ormCaptures = []string{"orm.symbol"}
