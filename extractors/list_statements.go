package extractors

import (
	"erkb/extractors/source"
	"erkb/extractors/sqlcheck"
	"erkb/extractors/sqlquery"
	"erkb/extractors/syntax"
	"erkb/model"
)

var statementLanguages = []*syntax.Language{sqlquery.TSQL, sqlquery.Postgres, sqlquery.MySQL, sqlquery.SQLite, sqlquery.Portable}

// sourceSteps add to the sources before they are merged.
var sourceSteps = []func(*source.Job, []*model.Source){sqlcheck.FillViews}
