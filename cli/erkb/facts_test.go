package main

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// comparison holds an expected schema against an extracted one. Only keys that the expected one has count.
type comparison struct {
	ignore []string
	faults []string
}

func schemaFaults(want, got object) []string {
	c := &comparison{ignore: want.texts("ignore")}
	if want.has("entities") {
		c.entities(want.children("entities"), got.children("entities"))
	}
	if want.has("relationships") {
		c.pair("relationship", c.relationships(want), c.relationships(got), sameEnds, "name", "type", "onDelete", "onUpdate")
	}
	if want.has("enums") {
		c.pair("enum", want.children("enums"), got.children("enums"), sameName, "values")
	}
	return c.faults
}

func (c *comparison) entities(wanted, found []object) {
	isIgnored := func(entity object) bool { return c.ignores(entity["name"], nil) }
	wanted, found = slices.DeleteFunc(wanted, isIgnored), slices.DeleteFunc(found, isIgnored)
	slices.SortStableFunc(wanted, func(a, b object) int { return len(text(b["schema"])) - len(text(a["schema"])) })
	for _, want := range wanted {
		at := slices.IndexFunc(found, func(got object) bool { return sameName(want, got) })
		if at < 0 {
			c.faults = append(c.faults, fmt.Sprint("missing entity ", want["name"]))
			continue
		}
		c.entity(want, found[at])
		found = slices.Delete(found, at, at+1)
	}
	for _, got := range found {
		if got["kind"] != "view" {
			c.faults = append(c.faults, fmt.Sprint("invented entity ", got["name"]))
		}
	}
}

func (c *comparison) entity(want, got object) {
	table := text(want["name"])
	c.faults = append(c.faults, differences(table, want, got, []string{"description"})...)
	columns := func(entity object) []object {
		return slices.DeleteFunc(entity.children("columns"), func(column object) bool { return c.ignores(table, []string{text(column["name"])}) })
	}
	indexes := func(entity object) []object {
		all := entity.children("indexes")
		for _, unique := range constraints(entity, "UNIQUE") {
			unique["isUnique"] = true
			all = append(all, unique)
		}
		return slices.DeleteFunc(all, func(index object) bool {
			return c.ignores(table, index.texts("columns")) || !want.has("indexes") && index["isUnique"] != true
		})
	}
	if want.has("columns") {
		c.pair("column of "+table, columns(want), columns(got), sameName,
			"type", "nullable", "isPrimaryKey", "isIdentity", "default", "computed", "description")
	}
	if want.has("indexes") || len(constraints(want, "UNIQUE")) > 0 {
		c.pair("index of "+table, indexes(want), indexes(got), agreeOn("columns", "isUnique"), "name", "includes", "filter")
	}
	if want.has("constraints") {
		c.pair("check of "+table, constraints(want, "CHECK"), constraints(got, "CHECK"), func(want, got object) bool {
			return differences("", want, got, []string{"expression"}) == nil
		}, "name")
	}
}

// pair takes for each wanted item the found one that differs least. What is left was invented.
func (c *comparison) pair(what string, wanted, found []object, same func(want, got object) bool, keys ...string) {
	for _, want := range wanted {
		best, faults := -1, []string{fmt.Sprintf("missing %s: %v", what, want)}
		for i, got := range found {
			if !same(want, got) {
				continue
			}
			if differing := differences(fmt.Sprint(what, " ", want["name"]), want, got, keys); best < 0 || len(differing) < len(faults) {
				best, faults = i, differing
			}
		}
		if c.faults = append(c.faults, faults...); best >= 0 {
			found = slices.Delete(found, best, best+1)
		}
	}
	for _, got := range found {
		c.faults = append(c.faults, fmt.Sprintf("invented %s: %v", what, got))
	}
}

func (c *comparison) relationships(schema object) (kept []object) {
	for _, relationship := range schema.children("relationships") {
		from, to := relationship.child("from"), relationship.child("to")
		if c.ignores(from["entity"], from.texts("columns")) || c.ignores(to["entity"], to.texts("columns")) {
			continue
		}
		if relationship["type"] == "one-to-many" {
			relationship = reversed(relationship)
			relationship["type"] = "many-to-one"
		}
		kept = append(kept, relationship)
	}
	return kept
}

func (c *comparison) ignores(entity any, columns []string) bool {
	names := []string{text(entity)}
	for _, column := range columns {
		names = append(names, text(entity)+"."+column)
	}
	return slices.ContainsFunc(c.ignore, func(glob string) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			matched, _ := path.Match(strings.ToLower(glob), strings.ToLower(name))
			return matched
		})
	})
}

func constraints(entity object, kind string) []object {
	return slices.DeleteFunc(entity.children("constraints"), func(constraint object) bool { return constraint["type"] != kind })
}

func reversed(relationship object) object {
	turned := maps.Clone(relationship)
	turned["from"], turned["to"] = relationship["to"], relationship["from"]
	return turned
}

func sameName(want, got object) bool {
	return agreeOn("name")(want, got) && (text(want["schema"]) == "" || agreeOn("schema")(want, got))
}

func sameEnds(want, got object) bool {
	sameEnd := func(want, got object) bool {
		return agreeOn("entity")(want, got) && (text(want["schema"]) == "" || agreeOn("schema")(want, got)) &&
			(len(want.texts("columns")) == 0 || agreeOn("columns")(want, got))
	}
	same := func(got object) bool {
		return sameEnd(want.child("from"), got.child("from")) && sameEnd(want.child("to"), got.child("to"))
	}
	return same(got) || (want["type"] == "one-to-one" || want["type"] == "many-to-many") && same(reversed(got))
}

func agreeOn(keys ...string) func(want, got object) bool {
	return func(want, got object) bool {
		return !slices.ContainsFunc(keys, func(key string) bool { return meaning(want, key) != meaning(got, key) })
	}
}

func differences(what string, want, got object, keys []string) (faults []string) {
	for _, key := range keys {
		if want.has(key) && meaning(want, key) != meaning(got, key) {
			faults = append(faults, fmt.Sprintf("%s: %s is %v, want %v", what, key, got[key], want[key]))
		}
	}
	return faults
}

var expressionNoise = regexp.MustCompile("(?i)\\bn(')|[][\"`()]")

// meaning is a field's value without the differences of spelling that the cases allow.
func meaning(item object, key string) string {
	squeeze := func(value string) string { return strings.ToLower(strings.Join(strings.Fields(value), "")) }
	switch value := item[key]; key {
	case "description":
		return words(value)
	case "values":
		return fmt.Sprintf("%q", item.texts(key))
	case "includes":
		return fmt.Sprint(slices.Sorted(strings.SplitSeq(squeeze(strings.Join(item.texts(key), ",")), ",")))
	case "columns":
		return squeeze(expressionNoise.ReplaceAllString(strings.Join(item.texts(key), ","), "$1"))
	case "default", "computed", "filter", "expression":
		return squeeze(expressionNoise.ReplaceAllString(text(value), "$1"))
	case "isPrimaryKey", "isIdentity", "isUnique":
		return fmt.Sprint(value == true)
	case "onDelete", "onUpdate":
		return strings.TrimPrefix(squeeze(text(value)), "noaction")
	default:
		return squeeze(text(value))
	}
}

func text(value any) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}

func words(value any) string { return strings.Join(strings.Fields(text(value)), " ") }
