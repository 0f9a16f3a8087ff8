// Package inventory holds, as plain data, every place where a .NET repository touches its database.
// No field ever holds the value of a connection string or a password.
package inventory

import "erkb/model"

// FormatVersion is the version of the JSON that this release writes.
const FormatVersion = 1

// Inventory is the evidence that one repository gives. Its lists are in order of path and line.
type Inventory struct {
	Metadata   Metadata           `json:"metadata"`
	Solutions  []Solution         `json:"solutions"`
	Projects   []Project          `json:"projects"`
	Files      []File             `json:"files"`
	Findings   []*Finding         `json:"findings"`
	Statements []Statement        `json:"statements"`
	Errors     []model.Diagnostic `json:"errors"`
}

// Metadata says what was looked at.
type Metadata struct {
	FormatVersion int     `json:"formatVersion"`
	Generator     string  `json:"generator"`
	LookedAt      []Group `json:"lookedAt"`
}

// Group is the files of one kind. A kind that the repository lacks is listed too.
type Group struct {
	Name     string   `json:"name"`
	Patterns []string `json:"patterns"`
	Files    int      `json:"files"`
}

// Solution is a .sln or .slnx file.
type Solution struct {
	Path     string   `json:"path"`
	Projects []string `json:"projects"`
}

// Project is a project file.
type Project struct {
	Path string `json:"path"`
	// Kind is "web", "library", "executable", "test" or "database".
	Kind             string    `json:"kind"`
	SdkStyle         bool      `json:"sdkStyle"`
	TargetFrameworks []string  `json:"targetFrameworks"`
	Packages         []Package `json:"packages"`
	References       []string  `json:"references,omitempty"`
	Findings         int       `json:"findings"`
}

// Package is a NuGet package that a project uses.
type Package struct {
	Name       string `json:"name"`
	Version    string `json:"version,omitempty"`
	IsDatabase bool   `json:"isDatabase,omitempty"`
}

// Classification is the verdict on a file.
type Classification string

// The classifications.
const (
	Affected   Classification = "affected"
	Unaffected Classification = "unaffected"
	Unreadable Classification = "error"
)

// File is one file that was looked at.
type File struct {
	Path           string         `json:"path"`
	Classification Classification `json:"classification"`
	Reason         string         `json:"reason,omitempty"`
	Project        string         `json:"project,omitempty"`
	InTest         bool           `json:"inTest,omitempty"`
	Findings       int            `json:"findings,omitempty"`
	// Code is set for C# and VB.
	*Code
}

// Code is how much of a source file is data access.
type Code struct {
	// Members is counted only in a file that has findings.
	Members           int     `json:"members,omitempty"`
	DataAccessMembers int     `json:"dataAccessMembers"`
	DataAccessShare   float64 `json:"dataAccessShare"`
	IsPartial         bool    `json:"isPartial"`
}

// Statement is SQL text that is the same but for case and white space, wherever it is written.
type Statement struct {
	Fingerprint string `json:"fingerprint"`
	Template    string `json:"template"`
	// Occurrences counts the places that use it. A constant that holds it counts only if nothing uses it.
	Occurrences int      `json:"occurrences"`
	Tables      []string `json:"tables,omitempty"`
}
