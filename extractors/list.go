package extractors

import "slices"

// All lists the extractors.
var All = slices.Concat(sqlExtractors, efExtractors, diagramExtractors, ormExtractors, typeExtractors)

// Languages lists what .scm queries can be written for.
var Languages = slices.Concat(sqlLanguages, codeLanguages, statementLanguages, inventoryLanguages)
