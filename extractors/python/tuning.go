package python

// ormCaptures are those of queries/python/orms.scm.
var ormCaptures = []string{"orm.symbol"}
