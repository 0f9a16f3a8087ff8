package check

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"erkb/model"
)

// setting is the user's word on the rules that a glob takes in.
type setting struct {
	glob string
	// Severity may also be "off", or "on" for the rule's own.
	Severity string   `json:"severity"`
	Exclude  []string `json:"exclude"`
}

const (
	off = "off"
	on  = "on"
)

func (c *Checker) readSettings() error {
	if len(c.config.Settings) == 0 {
		return nil
	}
	var entries map[string]json.RawMessage
	if json.Unmarshal(c.config.Settings, &entries) != nil {
		return errors.New(`the setting "rules" must be an object, such as {"lint/email-not-unique": "off"}`)
	}
	for _, glob := range slices.Sorted(maps.Keys(entries)) {
		entry, err := parseSetting(glob, entries[glob])
		if err == nil {
			_, err = Select(c.rules, glob)
		}
		if err != nil {
			return fmt.Errorf(`in the setting "rules": %w`, err)
		}
		c.settings = append(c.settings, entry)
	}
	// The setting that takes in the fewest rules has the last word.
	width := func(s setting) int {
		selected, _ := Select(c.rules, s.glob)
		return len(selected)
	}
	slices.SortStableFunc(c.settings, func(a, b setting) int { return width(b) - width(a) })
	return nil
}

func parseSetting(glob string, value json.RawMessage) (setting, error) {
	entry := setting{glob: glob}
	if json.Unmarshal(value, &entry.Severity) != nil {
		decoder := json.NewDecoder(bytes.NewReader(value))
		decoder.DisallowUnknownFields()
		if decoder.Decode(&entry) != nil {
			return entry, fmt.Errorf(`%q must be a severity, or an object with "severity" and a list "exclude"`, glob)
		}
	}
	entry.Severity = strings.ToLower(entry.Severity)
	if !slices.Contains([]string{"", off, on, string(model.Note), string(model.Warning), string(model.Error)}, entry.Severity) {
		return entry, fmt.Errorf("%q has the unknown severity %q; use error, warning, note, on or off", glob, entry.Severity)
	}
	return entry, nil
}

// settingOf joins the settings that take in a rule.
func (c *Checker) settingOf(rule string) (joined setting) {
	for _, entry := range c.settings {
		if Matches(entry.glob, rule) {
			joined.Severity, joined.Exclude = cmp.Or(entry.Severity, joined.Severity), append(joined.Exclude, entry.Exclude...)
		}
	}
	return joined
}

func (c *Checker) isOn(rule Rule) bool {
	isNamed := slices.ContainsFunc(c.config.Named, rule.IsNamedBy) ||
		slices.ContainsFunc(c.settings, func(entry setting) bool { return rule.IsNamedBy(entry.glob) })
	return c.settingOf(rule.Name).Severity != off && (isNamed || !rule.IsOptional)
}

func (c *Checker) applySettings(diagnostics []model.Diagnostic) []model.Diagnostic {
	settings := map[string]setting{}
	for _, rule := range c.rules {
		if !c.isOn(rule) {
			settings[rule.Name] = setting{Severity: off}
		}
	}
	kept := diagnostics[:0]
	for _, d := range diagnostics {
		entry, found := settings[d.Rule]
		if !found {
			entry = c.settingOf(d.Rule)
			settings[d.Rule] = entry
		}
		if entry.Severity == off || slices.ContainsFunc(entry.Exclude, func(glob string) bool { return c.excludes(glob, d) }) {
			continue
		}
		if entry.Severity != "" && entry.Severity != on {
			d.Severity = model.Severity(entry.Severity)
		}
		kept = append(kept, d)
	}
	return kept
}

// excludes tries a glob on the finding's table and column, with and without schema, and on its file.
func (c *Checker) excludes(glob string, d model.Diagnostic) bool {
	var names []string
	if d.Entity != "" {
		names = []string{d.Entity, d.Schema + "." + d.Entity}
	}
	if d.Column != "" {
		names = append(names, d.Entity+"."+d.Column, d.Schema+"."+d.Entity+"."+d.Column)
	}
	return slices.ContainsFunc(names, func(name string) bool {
		matched, _ := path.Match(strings.ToLower(glob), strings.ToLower(name))
		return matched
	}) || c.config.Match != nil && c.config.Match(glob, d.File)
}
