package extractors

import (
	"erkb/extractors/source"
)

var efExtractors = []source.Extractor{}
