package extractors

import (
	"erkb/extractors/source"
	"erkb/extractors/syntax"
)

var sqlExtractors = []source.Extractor{}

var sqlLanguages = []*syntax.Language{}
