package model

import "strings"

// Label names an object in a message: with its schema, unless that is a default one.
func Label(schema, name string) string {
	if strings.EqualFold(schema, SQLServer.DefaultSchema()) || strings.EqualFold(schema, Postgres.DefaultSchema()) {
		return name
	}
	return qualify(schema, name)
}
