package extractors

import (
	"erkb/extractors/source"
	"erkb/extractors/syntax"
	"erkb/model"
)

var statementLanguages = []*syntax.Language{}

// sourceSteps add to the sources before they are merged.
var sourceSteps = []func(*source.Job, []*model.Source){}
