package golang

// ormCaptures let a user's query tell the readers of ORMs what a name stands for.
var ormCaptures = []string{"orm.symbol"}
