// Package viewer writes the explorer: one HTML file that opens from disk and asks nothing of a network.
// The page's source is in web/, and "npm run build" there writes assets/.
package viewer

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"

	"erkb/model"
	"erkb/model/diff"
)

var (
	//go:embed assets/explorer.js
	script string
	//go:embed assets/explorer.css
	styles string
)

// Write writes the explorer for a knowledge base.
func Write(w io.Writer, kb *model.KnowledgeBase, usages []model.Usage, title string) error {
	return schemaPage(kb, usages, title).write(w)
}

// WriteDiff writes the explorer for the new schema of a diff, with what was dropped still in place.
func WriteDiff(w io.Writer, changes *diff.Diff, title string) error {
	return diffPage(changes, title).write(w)
}

// The policy lets the page run its own script and styles, and load nothing.
const document = `<!doctype html>
<!-- %s -->
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src '%s'; style-src '%s'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>%s</title>
<style>%s</style>
</head>
<body>
<noscript>The explorer needs JavaScript.</noscript>
<script type="application/json" id="data">%s</script>
<script>%s</script>
</body>
</html>
`

func (p *page) write(w io.Writer) error {
	// Marshal escapes "<", so no name can close the element that holds the data.
	data, err := json.Marshal(p)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, document, model.ExportMark, digest(script), digest(styles), html.EscapeString(p.Title), styles, data, script)
	return err
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
