package msbuild

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

func (e *evaluation) frameworks() []string {
	if listed := splitList(cmp.Or(e.properties["targetframework"], e.properties["targetframeworks"])); len(listed) > 0 {
		return listed
	}
	if old := e.properties["targetframeworkversion"]; old != "" {
		return []string{"net" + strings.ReplaceAll(strings.TrimLeft(old, "vV"), ".", "")}
	}
	return nil
}

// family is a line of frameworks. A later one is newer.
type family int

const (
	otherFamily family = iota
	netFramework
	netStandard
	netCore
)

func parseFramework(moniker string) (family, []int) {
	moniker, _, _ = strings.Cut(strings.ToLower(moniker), "-")
	name := strings.TrimRight(moniker, "0123456789.")
	number := moniker[len(name):]
	switch {
	case name == "netstandard":
		return netStandard, version(number)
	case name == "netcoreapp", name == "net" && strings.Contains(number, ".") && !strings.HasPrefix(number, "4."):
		return netCore, version(number)
	case name == "net":
		return netFramework, version(strings.Join(strings.Split(strings.ReplaceAll(number, ".", ""), ""), "."))
	default:
		return otherFamily, nil
	}
}

func compareFrameworks(a, b string) int {
	familyA, versionA := parseFramework(a)
	familyB, versionB := parseFramework(b)
	return cmp.Or(cmp.Compare(familyA, familyB), slices.Compare(versionA, versionB))
}

// frameworkSymbols lists what the SDK defines for a framework: NET8_0, NET6_0_OR_GREATER and so on.
func frameworkSymbols(moniker string) []string {
	line, target := parseFramework(moniker)
	var symbols []string
	add := func(prefix, separator string, releases ...string) {
		for _, release := range releases {
			symbol := prefix + strings.ReplaceAll(release, ".", separator)
			order := slices.Compare(version(release), target)
			if order == 0 {
				symbols = append(symbols, symbol)
			}
			if order <= 0 {
				symbols = append(symbols, symbol+"_OR_GREATER")
			}
		}
	}
	switch {
	case target == nil:
	case line == netFramework:
		symbols = append(symbols, "NETFRAMEWORK")
		add("NET", "", "2.0", "3.5", "4.0", "4.5", "4.5.1", "4.5.2", "4.6", "4.6.1", "4.6.2", "4.7", "4.7.1", "4.7.2", "4.8", "4.8.1")
	case line == netStandard:
		symbols = append(symbols, "NETSTANDARD")
		add("NETSTANDARD", "_", "1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6", "2.0", "2.1")
	case line == netCore:
		symbols = append(symbols, "NETCOREAPP")
		add("NETCOREAPP", "_", "1.0", "1.1", "2.0", "2.1", "2.2", "3.0", "3.1")
		const firstNet, lastNet = 5, 99
		for major := firstNet; major <= min(target[0], lastNet); major++ {
			symbols = append(symbols, "NET")
			add("NET", "_", fmt.Sprintf("%d.0", major))
		}
	}
	return symbols
}
