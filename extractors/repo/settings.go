package repo

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// The files that erkb keeps in a repository.
const (
	SettingsFile             = ".db-agent.json"
	QueriesFolder            = ".erkb/queries"
	DefaultKnowledgeBaseFile = ".er-knowledgebase.json"
)

// Settings is what erkb takes from .db-agent.json. Other tools share that file, so unknown keys are no fault.
type Settings struct {
	// Diagrams are the paths or globs that are read first.
	Diagrams []string `json:"-"`
	// KnowledgeBasePath is as the user wrote it; it may lead out of the repository.
	KnowledgeBasePath string `json:"-"`

	// Encoding is the code page of files that have no byte order mark.
	Encoding      string `json:"encoding"`
	Exclude       List   `json:"exclude"`
	SourceDialect string `json:"sourceDialect"`
	// Databases maps a database's name to globs over its sources, where the merge would group them wrongly.
	Databases map[string]List `json:"databases"`
	// Variables gives SQLCMD variables and Flyway placeholders their values.
	Variables map[string]string `json:"variables"`
	// Rules is left for the rules to interpret.
	Rules json.RawMessage `json:"rules"`
}

// List is a list of strings that may be written as one string.
type List []string

// UnmarshalJSON accepts a string or a list of strings.
func (l *List) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*l = List{""}
		return json.Unmarshal(data, &(*l)[0])
	}
	return json.Unmarshal(data, (*[]string)(l))
}

func (r *Repo) readSettings() error {
	var file struct {
		Engines struct {
			SQLServer struct {
				Diagrams          List   `json:"erDiagram"`
				KnowledgeBasePath string `json:"erKnowledgebasePath"`
			} `json:"sqlserver"`
		} `json:"engines"`
		Erkb Settings `json:"erkb"`
	}
	text, err := r.Text(SettingsFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot read %s: %w", SettingsFile, err)
	}
	if err == nil && strings.TrimSpace(text.Content) != "" {
		if err := json.Unmarshal([]byte(text.Content), &file); err != nil {
			return JSONError(text, err)
		}
	}
	r.Settings = file.Erkb
	r.Settings.Diagrams = file.Engines.SQLServer.Diagrams
	r.Settings.KnowledgeBasePath = cmp.Or(file.Engines.SQLServer.KnowledgeBasePath, DefaultKnowledgeBaseFile)
	if r.Settings.Encoding == "" {
		return nil
	}
	codePage, err := htmlindex.Get(r.Settings.Encoding)
	if err != nil {
		return fmt.Errorf("%s: unknown encoding %q; use a name such as windows-1252", SettingsFile, r.Settings.Encoding)
	}
	if codePage != unicode.UTF8 {
		r.encoding = codePage
	}
	return nil
}

// JSONError gives an error of encoding/json its file and line.
func JSONError(text *Text, err error) error {
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s:%d: not valid JSON: %w", text.Path, text.Line(int(fault.Offset)-1), err)
	}
	if fault, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s:%d: %s cannot be a JSON %s", text.Path, text.Line(int(fault.Offset)-1), cmp.Or(fault.Field, "the file"), fault.Value)
	}
	return fmt.Errorf("%s: %w", text.Path, err)
}
