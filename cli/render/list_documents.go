package render

var documentFormats = []Format{}
