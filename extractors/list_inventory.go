package extractors

import (
	"erkb/extractors/syntax"
)

var inventoryLanguages = []*syntax.Language{}
