package extractors

import (
	"erkb/extractors/source"
	"erkb/extractors/syntax"
	"erkb/model"
)

var typeExtractors = []source.Extractor{}

var codeLanguages = []*syntax.Language{}

// modelSteps add to the merged model.
var modelSteps = []func(*source.Job, *model.KnowledgeBase){}
