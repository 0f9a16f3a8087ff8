package extractors

import (
	"erkb/extractors/efcore"
	"erkb/extractors/efcore/edmx"
	"erkb/extractors/source"
)

var efExtractors = []source.Extractor{efcore.Extractor, edmx.Extractor}
