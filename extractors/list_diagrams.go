package extractors

import (
	"erkb/extractors/source"
)

var diagramExtractors = []source.Extractor{}
