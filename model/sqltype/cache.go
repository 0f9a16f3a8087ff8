package sqltype

import "erkb/model"

// Cache parses each spelling once, since a schema has many columns and few types. Its zero value is ready.
// It is not safe for concurrent use.
type Cache struct{ known map[spelling]Type }

type spelling struct {
	text    string
	dialect model.Dialect
}

// Parse is the package's Parse.
func (c *Cache) Parse(text string, dialect model.Dialect) Type {
	parsed, found := c.known[spelling{text, dialect}]
	if !found {
		if c.known == nil {
			c.known = map[spelling]Type{}
		}
		parsed = Parse(text, dialect)
		c.known[spelling{text, dialect}] = parsed
	}
	return parsed
}
