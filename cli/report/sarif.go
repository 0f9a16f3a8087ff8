package report

import (
	"fmt"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"erkb/cli/render"
	"erkb/model"
	"erkb/model/check"
)

type object = map[string]any

// SARIF prints a log of SARIF 2.1.0 with the properties that GitHub code scanning requires.
func (f *Findings) SARIF(w io.Writer) error {
	rules, results := []object{}, []object{}
	for _, rule := range f.Rules {
		rules = append(rules, object{
			"id": rule.Name, "shortDescription": object{"text": rule.Summary}, "fullDescription": object{"text": rule.Doc},
			"help":                 object{"text": rule.Summary + " " + rule.Doc, "markdown": rule.Summary + "\n\n" + rule.Doc},
			"defaultConfiguration": object{"level": rule.Severity, "enabled": !rule.IsOptional},
			"properties":           object{"tags": []string{check.Family(rule.Name)}},
		})
	}
	// In a message, brackets would make a link.
	plain := strings.NewReplacer("[", `\[`, "]", `\]`)
	occurrences := map[string]int{}
	for _, d := range f.Diagnostics {
		fingerprint := check.Identify(d).Fingerprint()
		occurrences[fingerprint]++
		message := d.Message
		if strings.Contains(message, "](") {
			message = plain.Replace(message)
		}
		result := object{
			"ruleId": d.Rule, "level": d.Severity, "message": object{"text": message},
			"locations":           []object{{"physicalLocation": f.physical(d.Location, d.Offset)}},
			"partialFingerprints": object{"primaryLocationLineHash": fmt.Sprintf("%s:%d", fingerprint, occurrences[fingerprint])},
		}
		if at := slices.IndexFunc(f.Rules, func(rule check.Rule) bool { return rule.Name == d.Rule }); at >= 0 {
			result["ruleIndex"] = at
		}
		if d.Related != nil && d.Related.File != "" {
			result["relatedLocations"] = []object{{"id": 1, "physicalLocation": f.physical(*d.Related, 0), "message": object{"text": "the other definition"}}}
		}
		results = append(results, result)
	}
	return render.WriteJSON(w, object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "erkb", "semanticVersion": f.Version, "rules": rules}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
}

func (f *Findings) physical(at model.Location, offset int) object {
	region := object{"startLine": max(at.Line, 1), "endLine": max(at.EndLine, at.Line, 1)}
	if offset > 0 {
		region["startColumn"] = offset
	}
	uri := url.URL{Path: path.Join(f.Prefix, at.File)}
	return object{"artifactLocation": object{"uri": uri.String()}, "region": region}
}
