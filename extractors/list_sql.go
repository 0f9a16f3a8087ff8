package extractors

import (
	"erkb/extractors/source"
	"erkb/extractors/sqlddl"
	"erkb/extractors/sqlfiles"
	"erkb/extractors/ssdt"
)

var sqlExtractors = []source.Extractor{ssdt.Extractor, sqlfiles.NewExtractor(ssdt.Claims)}

var sqlLanguages = sqlddl.Languages
