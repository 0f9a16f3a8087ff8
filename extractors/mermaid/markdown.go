package mermaid

import (
	"html"
	"slices"
	"strings"
)

// block is the text of one diagram, with the place in its file at which it starts.
type block struct {
	text         string
	line, offset int
}

// container is an open code fence, ":::" block, Hugo shortcode, HTML element or HTML comment.
type container struct {
	// closer is the least run of a fence's character, or the text that ends HTML.
	closer    string
	isHTML    bool
	isMermaid bool
	// quotes is the depth of the block quote that it lies in.
	quotes int
	block
}

// markdownBlocks finds the Mermaid blocks of a page. One that another fence or a comment holds is not drawn,
// and so is left out.
func markdownBlocks(content string) []block {
	var blocks []block
	var open *container
	finish := func(end int) {
		if open.isMermaid {
			blocks = append(blocks, open.finish(content[open.offset:end]))
		}
		open = nil
	}
	number, offset := 0, 0
	for line := range strings.Lines(content) {
		number++
		if open == nil {
			if open = opening(line); open != nil {
				open.line, open.offset = number+1, offset+len(line)
				if _, after, _ := strings.Cut(line, ">"); open.isHTML && strings.HasPrefix(strings.TrimSpace(after), keyword) {
					open.line, open.offset = number, open.offset-len(after)
				}
			}
		} else if end := open.closesAt(line); end >= 0 {
			finish(offset + end)
		}
		offset += len(line)
	}
	if open != nil {
		finish(len(content))
	}
	return blocks
}

func opening(line string) *container {
	quotes, line := cutQuotes(line, len(line))
	line = strings.TrimSpace(strings.TrimLeft(line, "-*+0123456789.) \t"))
	if len(line) < 3 {
		return nil
	}
	switch info := strings.TrimLeft(line, line[:1]); {
	case strings.HasPrefix(line, "```") && !strings.Contains(info, "`"), strings.HasPrefix(line, "~~~"),
		strings.HasPrefix(line, ":::") && namesMermaid(info):
		return &container{closer: line[:len(line)-len(info)], isMermaid: namesMermaid(info), quotes: quotes}
	case strings.HasPrefix(line, "<!--") && !strings.Contains(line, "-->"):
		return &container{closer: "-->", isHTML: true}
	case (strings.HasPrefix(line, "<pre ") || strings.HasPrefix(line, "<div ")) && hasMermaidClass(line) && !strings.Contains(line, "</"):
		return &container{closer: "</" + line[1:4], isHTML: true, isMermaid: true, quotes: quotes}
	case (strings.HasPrefix(line, "{{<") || strings.HasPrefix(line, "{{%")) && namesMermaid(line[3:]) && !strings.Contains(line, "/mermaid"):
		return &container{closer: line[:3], isHTML: true, isMermaid: true, quotes: quotes}
	}
	return nil
}

func hasMermaidClass(tag string) bool {
	_, classes, _ := strings.Cut(strings.ReplaceAll(tag, "'", `"`), `class="`)
	classes, _, _ = strings.Cut(classes, `"`)
	return slices.Contains(strings.Fields(classes), "mermaid")
}

func namesMermaid(info string) bool {
	words := strings.FieldsFunc(info, func(r rune) bool { return strings.ContainsRune(" \t{}.,:>%", r) })
	return len(words) > 0 && (strings.EqualFold(words[0], "mermaid") || strings.EqualFold(words[0], "mmd"))
}

// closesAt returns the offset in the line at which the container ends, or -1.
func (c *container) closesAt(line string) int {
	if c.isHTML {
		return strings.Index(line, c.closer)
	}
	quotes, line := cutQuotes(line, c.quotes)
	line = strings.TrimSpace(line)
	if quotes < c.quotes || strings.HasPrefix(line, c.closer) && strings.TrimLeft(line, c.closer[:1]) == "" {
		return 0
	}
	return -1
}

func (c *container) finish(text string) block {
	if c.quotes > 0 {
		var unquoted strings.Builder
		for line := range strings.Lines(text) {
			_, line = cutQuotes(line, c.quotes)
			unquoted.WriteString(line)
		}
		text = unquoted.String()
	}
	if c.isHTML {
		text = html.UnescapeString(text)
	}
	c.text = text
	return c.block
}

// cutQuotes takes up to most marks of a block quote off a line.
func cutQuotes(line string, most int) (depth int, rest string) {
	for ; depth < most; depth++ {
		inner, quoted := strings.CutPrefix(strings.TrimLeft(line, " \t"), ">")
		if !quoted {
			break
		}
		line = inner
	}
	return depth, line
}
