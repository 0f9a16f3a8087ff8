package extractors

import (
	"erkb/extractors/csharp"
	"erkb/extractors/source"
	"erkb/extractors/syntax"
	"erkb/model"
)

var typeExtractors = []source.Extractor{}

var codeLanguages = []*syntax.Language{csharp.Language}

// modelSteps add to the merged model.
var modelSteps = []func(*source.Job, *model.KnowledgeBase){}
