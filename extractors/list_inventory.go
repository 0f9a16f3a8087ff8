package extractors

import (
	"erkb/extractors/inventory/detect"
	"erkb/extractors/syntax"
)

var inventoryLanguages = []*syntax.Language{detect.Language}
