package snapshot

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"erkb/model"
)

// FormatVersion is the version of the snapshot's JSON that this release writes.
const FormatVersion = 1

const formatName = "erkb snapshot"

// ErrNewer marks a snapshot that a later release wrote.
var ErrNewer = errors.New("upgrade erkb")

// file is the snapshot's JSON. Its objects have the knowledge base's shape.
type file struct {
	Format        string            `json:"format"`
	FormatVersion int               `json:"formatVersion"`
	Databases     []database        `json:"databases"`
	Entities      []entity          `json:"entities"`
	Relationships []relationship    `json:"relationships"`
	Enums         []*model.Enum     `json:"enums,omitempty"`
	Routines      []routine         `json:"routines,omitempty"`
	Sequences     []*model.Sequence `json:"sequences,omitempty"`
	Synonyms      []*model.Synonym  `json:"synonyms,omitempty"`
	UserTypes     []*model.UserType `json:"userTypes,omitempty"`
}

type database struct {
	Name    string        `json:"name,omitempty"`
	Dialect model.Dialect `json:"dialect,omitempty"`
}

// In these, an empty Confidence hides the model's field, which is always written.
type (
	entity struct {
		*model.Entity
		Confidence string `json:"confidence,omitempty"`
		Digest     string `json:"definition,omitempty"`
	}
	relationship struct {
		*model.Relationship
		Confidence string `json:"confidence,omitempty"`
	}
	routine struct {
		*model.Routine
		Digest string `json:"definition,omitempty"`
	}
)

// Encode writes JSON with one line for each column, index and relationship, so that it reads well in a diff.
func (s *Snapshot) Encode() ([]byte, error) {
	digest := func(script *model.Script) string { return cmp.Or(script, &model.Script{}).Text }
	content := file{
		Format: formatName, FormatVersion: FormatVersion, Enums: s.Enums, Sequences: s.Sequences, Synonyms: s.Synonyms, UserTypes: s.UserTypes,
		Databases: append([]database{}, converted(s.Databases, func(d model.Database) database { return database{d.Name, d.Dialect} })...),
		Entities:  append([]entity{}, converted(s.Entities, func(e *model.Entity) entity { return entity{Entity: e, Digest: digest(e.Definition)} })...),
		Routines:  converted(s.Routines, func(r *model.Routine) routine { return routine{r, digest(r.Definition)} }),
		Relationships: append([]relationship{},
			converted(s.Relationships, func(r *model.Relationship) relationship { return relationship{Relationship: r} })...),
	}
	var compact bytes.Buffer
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(content); err != nil {
		return nil, err
	}
	return layOut(compact.Bytes()), nil
}

// layOut gives a line to each member of the file, of a list of objects or of values, and of an entity,
// routine, enum or user type.
func layOut(compact []byte) []byte {
	out := make([]byte, 0, len(compact)+len(compact)/3)
	var breaks []bool
	var key, section []byte
	newLine := func() { out = append(append(out, '\n'), "        "[:2*len(breaks)]...) }
	for i := 0; i < len(compact); i++ {
		switch c := compact[i]; c {
		case '"':
			end := endOfString(compact, i)
			if key = compact[i+1 : end]; len(breaks) == 1 {
				section = key
			}
			out, i = append(out, compact[i:end+1]...), end
		case '{', '[':
			isBroken := compact[i+1] != ']' && breaksAt(len(breaks), string(section), c == '[' && (compact[i+1] == '{' || string(key) == "values"))
			if out, breaks = append(out, c), append(breaks, isBroken); isBroken {
				newLine()
			}
		case '}', ']':
			wasBroken := breaks[len(breaks)-1]
			if breaks = breaks[:len(breaks)-1]; wasBroken {
				newLine()
			}
			out = append(out, c)
		case ',':
			if out = append(out, c); breaks[len(breaks)-1] {
				newLine()
			} else {
				out = append(out, ' ')
			}
		case ':':
			out = append(out, ':', ' ')
		default:
			out = append(out, c)
		}
	}
	return out
}

func breaksAt(depth int, section string, isLongList bool) bool {
	hasParts := section == "entities" || section == "routines" || section == "enums" || section == "userTypes"
	return depth < 2 || hasParts && (depth == 2 || depth == 3 && isLongList)
}

func endOfString(text []byte, start int) int {
	end := start + 1
	for ; text[end] != '"'; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	return end
}

// IsSnapshot reports whether a text means to be a snapshot, whole or damaged.
func IsSnapshot(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), "{") && strings.Contains(text, `"`+formatName+`"`)
}

// Parse reads a snapshot of this or an earlier release. A *json.SyntaxError in the error's chain has the place of the damage.
func Parse(text string) (*Snapshot, error) {
	var content file
	err := json.Unmarshal([]byte(text), &content)
	switch {
	case content.FormatVersion > FormatVersion:
		return nil, fmt.Errorf("its format version is %d, newer than the %d that this erkb reads; %w", content.FormatVersion, FormatVersion, ErrNewer)
	case err != nil && strings.Contains(text, "\n<<<<<<< "):
		return nil, errors.New("it is damaged: it holds the markers of a merge conflict")
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", err)
	case content.Format != formatName || content.FormatVersion < 1 || content.Entities == nil || content.Relationships == nil:
		return nil, errors.New("it is damaged, or not a snapshot: it lacks its format, version, entities or relationships")
	case !content.isWhole():
		return nil, errors.New("it is damaged: an item of a list is empty")
	}
	script := func(digest string) *model.Script {
		if digest == "" {
			return nil
		}
		return &model.Script{Text: digest}
	}
	s := &Snapshot{Schema: model.Schema{Enums: content.Enums, Sequences: content.Sequences, Synonyms: content.Synonyms, UserTypes: content.UserTypes}}
	s.Databases = converted(content.Databases, func(d database) model.Database { return model.Database{Name: d.Name, Dialect: d.Dialect} })
	s.Entities = converted(content.Entities, func(e entity) *model.Entity { e.Definition = script(e.Digest); return e.Entity })
	s.Routines = converted(content.Routines, func(r routine) *model.Routine { r.Definition = script(r.Digest); return r.Routine })
	s.Relationships = converted(content.Relationships, func(r relationship) *model.Relationship { return r.Relationship })
	return s, nil
}

// ParseBeside is Parse for an earlier text of this snapshot, which now encodes to current. An entity whose
// text is the same in both is shared rather than decoded.
func (s *Snapshot) ParseBeside(text, current string) (*Snapshot, error) {
	_, blocks, _ := cutEntities(current)
	unchanged := make(map[string]*model.Entity, len(blocks))
	for i := range min(len(blocks), len(s.Entities)) {
		unchanged[blocks[i]] = s.Entities[i]
	}
	head, blocks, tail := cutEntities(text)
	var shared []*model.Entity
	changed := []string{}
	for _, block := range blocks {
		if entity := unchanged[block]; entity != nil {
			shared = append(shared, entity)
		} else {
			changed = append(changed, "{"+block+"}")
		}
	}
	stored, err := Parse(head + `"entities": [` + strings.Join(changed, ",") + "]" + tail)
	if err != nil || len(shared) == 0 {
		return Parse(text)
	}
	stored.Entities = append(stored.Entities, shared...)
	slices.SortStableFunc(stored.Entities, compareEntities)
	return stored, nil
}

// cutEntities splits a text as layOut wrote it around the insides of its entities.
func cutEntities(text string) (head string, blocks []string, tail string) {
	head, rest, _ := strings.Cut(text, "\"entities\": [\n    {")
	list, tail, found := strings.Cut(rest, "\n    }\n  ]")
	if !found {
		return "", nil, ""
	}
	return head, strings.Split(list, "\n    },\n    {"), tail
}

func (f *file) isWhole() bool {
	return !slices.Contains([]bool{
		slices.ContainsFunc(f.Entities, func(e entity) bool {
			return e.Entity == nil || slices.Contains(e.Columns, nil) || slices.Contains(e.Indexes, nil) || slices.Contains(e.Constraints, nil)
		}),
		slices.ContainsFunc(f.Routines, func(r routine) bool {
			return r.Routine == nil || slices.Contains(r.Columns, nil) || slices.Contains(r.Parameters, nil)
		}),
		slices.ContainsFunc(f.Relationships, func(r relationship) bool { return r.Relationship == nil }),
		slices.ContainsFunc(f.UserTypes, func(t *model.UserType) bool { return t == nil || slices.Contains(t.Columns, nil) }),
		slices.Contains(f.Enums, nil), slices.Contains(f.Sequences, nil), slices.Contains(f.Synonyms, nil),
	}, true)
}
