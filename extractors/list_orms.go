package extractors

import (
	"erkb/extractors/prisma"
	"erkb/extractors/source"
)

var ormExtractors = []source.Extractor{prisma.Extractor}
