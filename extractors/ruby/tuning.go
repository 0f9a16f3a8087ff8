package ruby

// ormCaptures are those of queries/ruby/orms.scm.
var ormCaptures = []string{"orm.symbol"}
