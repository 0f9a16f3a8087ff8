package extractors

import (
	"erkb/extractors/dbml"
	"erkb/extractors/drawio"
	"erkb/extractors/kbjson"
	"erkb/extractors/mermaid"
	"erkb/extractors/plantuml"
	"erkb/extractors/source"
)

var diagramExtractors = []source.Extractor{dbml.Extractor, mermaid.Extractor, plantuml.Extractor, drawio.Extractor, kbjson.Extractor}
