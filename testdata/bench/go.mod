module erkb/bench

go 1.26.0

require (
	github.com/smacker/go-tree-sitter v0.0.0-20240827094217-dd81d9e9be82
	github.com/sqlc-dev/teesql v1.2.0
)
