// Package report prints findings and schema changes for people and for CI systems.
package report

import (
	"strings"

	"erkb/cli/render"
	"erkb/model"
	"erkb/model/check"
)

// Findings is what one run of the checks found.
type Findings struct {
	Diagnostics []model.Diagnostic `json:"diagnostics"`
	// Baselined counts the findings that a baseline hid.
	Baselined int `json:"baselined,omitempty"`

	Rules   []check.Rule `json:"-"`
	Version string       `json:"-"`
	// Prefix leads from the folder that a CI system takes paths against to the one that was checked.
	Prefix string `json:"-"`
	// Lines returns a file's lines, or none.
	Lines func(file string) []string `json:"-"`
}

// Palette colours text for a terminal, if it is true.
type Palette bool

const (
	bold   = "1"
	faint  = "2"
	red    = "31"
	green  = "32"
	yellow = "33"
	cyan   = "36"
)

// paint also makes the text safe to print.
func (p Palette) paint(colour, text string) string {
	text = render.Printable(text)
	if !p || colour == "" {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

// code keeps a repository's text from being read as Markdown, HTML or a mention, in a table's cell too.
func code(text string) string {
	text = strings.ReplaceAll(render.Printable(text), "|", `\|`)
	if !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	fence := "``"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + " " + text + " " + fence
}
