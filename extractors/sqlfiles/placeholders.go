package sqlfiles

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"erkb/extractors/source"
)

type placeholdersKey string

// placeholders gives the values that a migration tool would fill in: DbUp's $schema$, Flyway's default schema,
// and those of the nearest flyway.conf.
func placeholders(job *source.Job, s *script) map[string]string {
	if !strings.Contains(s.text.Text, "${") && !strings.Contains(s.text.Text, "$schema$.") && !strings.Contains(s.text.Text, "[$schema$]") {
		return nil
	}
	return source.Shared(job, placeholdersKey(s.home+"\x00"+string(s.dialect)), func() map[string]string {
		values := flywayPlaceholders(job, s.home)
		if schema := s.dialect.DefaultSchema(); schema != "" {
			values["flyway:defaultSchema"] = schema
			if _, isSet := values["schema"]; !isSet && schema == "dbo" {
				values["schema"] = schema
			}
		}
		return values
	})
}

func flywayPlaceholders(job *source.Job, folder string) map[string]string {
	values := map[string]string{}
	for !job.Repo.Has(path.Join(folder, "flyway.conf")) {
		if folder == "." {
			return values
		}
		folder = path.Dir(folder)
	}
	// A file that cannot be read leaves its placeholders without values, which is reported where they are used.
	_ = job.Repo.Scan(path.Join(folder, "flyway.conf"), func(content string) {
		for line := range strings.Lines(content) {
			key, value, _ := strings.Cut(line, "=")
			if name, found := strings.CutPrefix(strings.TrimSpace(key), "flyway.placeholders."); found && !isSecret(name) {
				values[strings.Clone(name)] = strings.Clone(strings.TrimSpace(value))
			}
		}
	})
	return values
}

// foreignPlaceholder finds {{ .Schema }}, [[schema]] or an extension's @extschema@ in the name of an object.
var foreignPlaceholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:table|exists|only|on|view|function|procedure|type)\s+[\["]?\w*(\{\{[^{}\n]*?(\w+)[" ]*\}\}|\[\[(\w+)\]\]|@(\w+)@)`)
})

// respellPlaceholders gives those of other tools the form ${name}, or is nil if a text has none.
func respellPlaceholders(text string) *strings.Replacer {
	if !strings.Contains(text, "{{") && !strings.Contains(text, "[[") && !strings.Contains(text, "@.") {
		return nil
	}
	const most = 100
	var pairs []string
	for _, match := range foreignPlaceholder().FindAllStringSubmatch(text, most) {
		if !slices.Contains(pairs, match[1]) {
			pairs = append(pairs, match[1], "${"+strings.ToLower(match[2]+match[3]+match[4])+"}")
		}
	}
	if pairs == nil {
		return nil
	}
	return strings.NewReplacer(pairs...)
}

// isSecret keeps a credential out of the defaults and definitions that erkb prints.
func isSecret(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "pass") || strings.Contains(name, "pwd") || strings.Contains(name, "secret") ||
		strings.Contains(name, "token") || strings.Contains(name, "key")
}
