package extractors

import (
	"erkb/extractors/source"
)

var ormExtractors = []source.Extractor{}
