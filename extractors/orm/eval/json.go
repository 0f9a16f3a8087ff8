package eval

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"erkb/extractors/repo"
)

func (m *Machine) importJSON(folder, name string) *Value {
	file, err := repo.Join(folder, strings.TrimSuffix(name, ".json")+".json")
	if err != nil {
		return &Value{}
	}
	return m.JSON(file)
}

// JSON reads a JSON file as a value. It is a Symbol if the file cannot be read.
func (m *Machine) JSON(file string) *Value {
	if !m.repository.Has(file) {
		return &Value{}
	}
	text, err := m.repository.Text(file)
	if err != nil {
		return &Value{}
	}
	decoder := json.NewDecoder(strings.NewReader(text.Content))
	decoder.UseNumber()
	var read any
	if decoder.Decode(&read) != nil {
		return &Value{}
	}
	return fromJSON(read)
}

func fromJSON(read any) *Value {
	switch read := read.(type) {
	case string:
		return Text(read)
	case bool:
		return Truth(read)
	case json.Number:
		return &Value{Kind: Number, Text: read.String()}
	case []any:
		list := ListOf()
		for _, item := range read {
			list.Items = append(list.Items, fromJSON(item))
		}
		return list
	case map[string]any:
		dict := &Value{Kind: Dict}
		for _, key := range slices.Sorted(maps.Keys(read)) {
			dict.Entries.Set(key, fromJSON(read[key]))
		}
		return dict
	}
	return Nothing()
}
