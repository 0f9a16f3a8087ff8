package check

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"erkb/model"
)

// BaselineVersion is the version of the baseline's JSON that this release writes.
const BaselineVersion = 1

// Baseline holds the findings that a team has accepted for now.
type Baseline struct {
	FormatVersion int        `json:"formatVersion"`
	Findings      []Accepted `json:"findings"`
}

// Accepted is a finding, and how often it occurs.
type Accepted struct {
	Identity
	Count int `json:"count"`
}

// Identity is what stays the same of a finding when lines move.
type Identity struct {
	Rule string `json:"rule"`
	// File is empty for a finding on the merged schema, which stays the same when its table moves.
	File string `json:"file,omitempty"`
	// Subject is the table or column, where the finding has one; Detail tells findings on it apart.
	Subject string `json:"subject,omitempty"`
	Detail  string `json:"detail,omitempty"`
}

var lineNumbers = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(:|\blines? )\d+\b|[;(] ?did you mean.*`) })

// Identify leaves out a finding's lines, and its wording where other fields say the same.
func Identify(d model.Diagnostic) Identity {
	identity := Identity{Rule: d.Rule, File: d.File}
	family := Family(d.Rule)
	if d.Entity != "" {
		identity.Subject = strings.TrimSuffix(model.Label(d.Schema, d.Entity)+"."+d.Column, ".")
	}
	switch {
	case d.Entity == "" || family == "sql" || family == "read":
		identity.Detail = strings.TrimSpace(lineNumbers().ReplaceAllString(d.Message, ""))
	case family == "drift":
		identity.Detail = cmp.Or(d.Actual, "none") + " against " + cmp.Or(d.Expected, "none")
	default:
		identity.File, identity.Detail = "", d.Actual
	}
	return identity
}

// Fingerprint is a short text that stands for the identity.
func (i Identity) Fingerprint() string {
	sum := sha256.Sum256([]byte(i.text()))
	return hex.EncodeToString(sum[:12])
}

func (i Identity) text() string {
	return strings.ToLower(strings.Join([]string{i.Rule, i.File, i.Subject, i.Detail}, "\x00"))
}

// NewBaseline accepts the findings.
func NewBaseline(diagnostics []model.Diagnostic) *Baseline {
	accepted := map[string]Accepted{}
	for _, d := range diagnostics {
		identity := Identify(d)
		accepted[identity.text()] = Accepted{identity, accepted[identity.text()].Count + 1}
	}
	baseline := &Baseline{FormatVersion: BaselineVersion, Findings: []Accepted{}}
	for _, key := range slices.Sorted(maps.Keys(accepted)) {
		baseline.Findings = append(baseline.Findings, accepted[key])
	}
	return baseline
}

// Keep adds what an earlier baseline holds of some rules.
func (b *Baseline) Keep(earlier *Baseline, keeps func(rule string) bool) {
	for _, accepted := range earlier.Findings {
		if keeps(accepted.Rule) {
			b.Findings = append(b.Findings, accepted)
		}
	}
	slices.SortStableFunc(b.Findings, func(a, b Accepted) int { return strings.Compare(a.Rule, b.Rule) })
}

// ParseBaseline reads a baseline of this or an earlier release.
func ParseBaseline(text string) (*Baseline, error) {
	var baseline Baseline
	err := json.Unmarshal([]byte(text), &baseline)
	switch {
	case baseline.FormatVersion > BaselineVersion:
		return nil, fmt.Errorf("its format version is %d, and this erkb reads up to %d; upgrade erkb", baseline.FormatVersion, BaselineVersion)
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", err)
	case baseline.FormatVersion < 1 || baseline.Findings == nil:
		return nil, errors.New("it is not a baseline")
	}
	return &baseline, nil
}

// Subtract returns the findings that the baseline does not hold, or holds less often.
func (b *Baseline) Subtract(diagnostics []model.Diagnostic) []model.Diagnostic {
	left := map[string]int{}
	for _, accepted := range b.Findings {
		left[accepted.text()] += max(accepted.Count, 1)
	}
	return slices.DeleteFunc(slices.Clone(diagnostics), func(d model.Diagnostic) bool {
		key := Identify(d).text()
		left[key]--
		return left[key] >= 0
	})
}
