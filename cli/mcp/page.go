package mcp

import (
	"fmt"
	"strings"

	"erkb/cli/render"
)

// A page is about 3,500 tokens of names.
const (
	pageBytes = 12000
	lineBytes = 3000
)

// pageOf cuts an answer between lines, and says how to get the rest.
func pageOf(lines []string, wanted int) (string, error) {
	var text strings.Builder
	page, used := 1, 0
	for _, line := range lines {
		line = clipped(line)
		if used += len(line) + 1; used > pageBytes {
			page, used = page+1, len(line)+1
		}
		if page == wanted {
			text.WriteString(render.Printable(line) + "\n")
		}
	}
	switch {
	case wanted > page:
		return "", fmt.Errorf("the answer has only %s", render.Counted(page, "page"))
	case wanted < page:
		fmt.Fprintf(&text, "[page %d of %d; call again with page=%d for more]\n", wanted, page, wanted+1)
	}
	return strings.TrimSuffix(text.String(), "\n"), nil
}

func clipped(line string) string {
	if len(line) <= lineBytes {
		return line
	}
	return strings.ToValidUTF8(line[:lineBytes], "") + "… [cut]"
}
