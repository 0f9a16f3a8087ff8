package jsonschema

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"net/url"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"erkb/extractors/repo"
	"erkb/model"
)

const maxNesting = 200

var errNesting = fmt.Errorf("it is nested deeper than the limit of %d levels", maxNesting)

// node is a place in a document. The zero node stands for what is absent.
type node struct {
	*yaml.Node
	file string
}

// parse reads JSON into the tree that YAML has, which keeps order and lines.
func parse(text *repo.Text) (root node, line int, err error) {
	root = node{&yaml.Node{}, text.Path}
	if repo.Ext(text.Path) != ".json" {
		if err = yaml.Unmarshal([]byte(text.Content), root.Node); err != nil {
			_, _ = fmt.Sscanf(err.Error(), "yaml: line %d", &line)
			return node{}, max(line, 1), errors.New("it is not valid YAML")
		}
		return root.item(0), 0, nil
	}
	decoder := json.NewDecoder(strings.NewReader(text.Content))
	decoder.UseNumber()
	if root.Node, err = parseJSON(decoder, text, 0); err != nil && !errors.Is(err, errNesting) {
		err = errors.New("it is not valid JSON")
	}
	if err != nil {
		return node{}, text.Line(int(decoder.InputOffset())), err
	}
	return root, 0, nil
}

func parseJSON(decoder *json.Decoder, text *repo.Text, depth int) (*yaml.Node, error) {
	token, err := decoder.Token()
	if err != nil {
		return nil, err
	}
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Line: text.Line(int(decoder.InputOffset()) - 1)}
	switch token := token.(type) {
	case string:
		n.Value = token
	case nil:
		n.Tag = "!!null"
	case json.Delim:
		if n.Kind = yaml.SequenceNode; token == '{' {
			n.Kind = yaml.MappingNode
		}
		if depth > maxNesting {
			return nil, errNesting
		}
		for decoder.More() {
			child, err := parseJSON(decoder, text, depth+1)
			if err != nil {
				return nil, err
			}
			n.Content = append(n.Content, child)
		}
		_, err = decoder.Token()
	default:
		n.Tag, n.Value = "!!float", fmt.Sprint(token)
	}
	return n, err
}

func (n node) exists() bool { return n.Node != nil }

func (n node) at() model.Location { return model.Location{File: n.file, Line: n.Line} }

// lastLine is that of the last value inside the node.
func (n node) lastLine() int {
	last := n.Node
	for len(last.Content) > 0 {
		last = last.Content[len(last.Content)-1]
	}
	return last.Line
}

func (n node) item(i int) node {
	if !n.exists() || i < 0 || i >= len(n.Content) {
		return node{}
	}
	if child := n.Content[i]; child.Kind == yaml.AliasNode {
		return node{child.Alias, n.file}
	}
	return node{n.Content[i], n.file}
}

func (n node) items() []node {
	var items []node
	for i := 0; n.exists() && n.Kind == yaml.SequenceNode && i < len(n.Content); i++ {
		items = append(items, n.item(i))
	}
	return items
}

// entries yields the keys and values of a mapping, then those that YAML's "<<" merges into it.
func (n node) entries() iter.Seq2[node, node] {
	return func(yield func(node, node) bool) {
		seen := map[*yaml.Node]bool{}
		for queue := []node{n}; len(queue) > 0; queue = queue[1:] {
			mapping := queue[0]
			for i := 0; mapping.exists() && mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
				key, value := mapping.item(i), mapping.item(i+1)
				if key.Tag != "!!merge" && !yield(key, value) {
					return
				}
				if key.Tag == "!!merge" && !seen[value.Node] {
					seen[value.Node], queue = true, append(append(queue, value), value.items()...)
				}
			}
		}
	}
}

func (n node) get(name string) node {
	for key, value := range n.entries() {
		if key.Value == name {
			return value
		}
	}
	return node{}
}

// text is the value of a scalar, or "".
func (n node) text() string {
	if !n.exists() || n.Kind != yaml.ScalarNode || n.isNull() {
		return ""
	}
	return n.Value
}

func (n node) isNull() bool { return n.exists() && n.Tag == "!!null" }

func (n node) isTrue() bool { return n.text() == "true" }

// texts returns the scalars of a list, or the one scalar.
func (n node) texts() []string {
	var texts []string
	for _, item := range append(n.items(), n) {
		if item.exists() && item.Kind == yaml.ScalarNode && !item.isNull() {
			texts = append(texts, item.Value)
		}
	}
	return texts
}

// pointerSteps splits a JSON pointer.
func pointerSteps(pointer string) []string {
	if decoded, err := url.PathUnescape(pointer); err == nil {
		pointer = decoded
	}
	steps := strings.Split(pointer, "/")[1:]
	for i, step := range steps {
		steps[i] = strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
	}
	return steps
}

// step follows one step of a pointer. A mapping is indexed the first time, since it may hold every schema.
func (d *documents) step(n node, name string) node {
	if !n.exists() || n.Kind == yaml.SequenceNode {
		position, _ := strconv.Atoi(name)
		return n.item(position)
	}
	if d.indexes[n.Node] == nil {
		index := map[string]node{}
		for key, value := range n.entries() {
			if !index[key.Value].exists() {
				index[key.Value] = value
			}
		}
		d.indexes[n.Node] = index
	}
	return d.indexes[n.Node][name]
}
