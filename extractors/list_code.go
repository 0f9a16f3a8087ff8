package extractors

import (
	"erkb/extractors/csharp"
	"erkb/extractors/golang"
	"erkb/extractors/python"
	"erkb/extractors/ruby"
	"erkb/extractors/source"
	"erkb/extractors/syntax"
	"erkb/extractors/typescript"
	"erkb/model"
)

var typeExtractors = []source.Extractor{}

var codeLanguages = []*syntax.Language{csharp.Language, typescript.Language, typescript.TSX, python.Language, ruby.Language, golang.Language}

// modelSteps add to the merged model.
var modelSteps = []func(*source.Job, *model.KnowledgeBase){}
