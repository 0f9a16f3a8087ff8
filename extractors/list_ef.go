package extractors

import (
	"erkb/extractors/efcore"
	"erkb/extractors/source"
)

var efExtractors = []source.Extractor{efcore.Extractor}
