package render

var diagramFormats = []Format{}
