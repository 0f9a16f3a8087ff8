package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestCases runs every folder of testdata/cases. testdata/README.md describes expected.json.
func TestCases(t *testing.T) {
	files, err := filepath.Glob(testdata + "/cases/*/*/expected.json")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		folder := filepath.Dir(file)
		t.Run(filepath.Base(filepath.Dir(folder))+"/"+filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(file)
			require.NoError(t, err)
			want := decode(t, text)
			arguments := want.texts("run")
			if arguments == nil {
				arguments = []string{"extract", "--format", "json"}
			}
			stdout, stderr, status := run(append(arguments, filepath.Join(folder, "input"))...)
			require.Contains(t, []int{0, 1}, status, "%s", stderr)
			if want.has("run") {
				assertBehaviour(t, want, decode(t, stdout), status, string(stdout)+string(stderr))
			} else {
				assert.Empty(t, schemaFaults(want, decode(t, stdout)))
			}
		})
	}
}

func run(arguments ...string) (stdout, stderr []byte, status int) {
	var out, errs bytes.Buffer
	command := exec.Command("erkb", arguments...)
	command.Stdout, command.Stderr = &out, &errs
	status = exitStatus(command.Run())
	return out.Bytes(), errs.Bytes(), status
}

func assertBehaviour(t *testing.T, want, got object, status int, printed string) {
	for list := range want.child("has") {
		for _, pattern := range want.child("has").children(list) {
			assert.NotEmpty(t, matching(pattern, got.children(list)), "%s lacks %v", list, pattern)
		}
	}
	for list := range want.child("lacks") {
		for _, pattern := range want.child("lacks").children(list) {
			assert.Empty(t, matching(pattern, got.children(list)), "%s has %v", list, pattern)
		}
	}
	for _, secret := range want.texts("neverPrints") {
		assert.NotContains(t, printed, secret)
	}
	if want.has("exit") {
		assert.EqualValues(t, want["exit"], status, "exit status")
	}
}

func matching(pattern object, items []object) []object {
	return slices.DeleteFunc(items, func(item object) bool { return !fits(map[string]any(pattern), map[string]any(item)) })
}

func fits(pattern, value any) bool {
	switch pattern := pattern.(type) {
	case map[string]any:
		fields, isObject := value.(map[string]any)
		for key, want := range pattern {
			if key == "line" && !spans(fields, want.(float64)) || key != "line" && !fits(want, fields[key]) {
				return false
			}
		}
		return isObject
	case []any:
		items, _ := value.([]any)
		return !slices.ContainsFunc(pattern, func(want any) bool {
			return !slices.ContainsFunc(items, func(item any) bool { return fits(want, item) })
		})
	case string:
		want, got := strings.ToLower(words(pattern)), strings.ToLower(words(value))
		prefix, isOpen := strings.CutSuffix(want, "*")
		return got == want || isOpen && prefix != "" && strings.HasPrefix(got, prefix)
	default:
		return pattern == value || pattern == false && value == nil
	}
}

func spans(item object, line float64) bool {
	first, _ := item["line"].(float64)
	last, _ := item["endLine"].(float64)
	return first <= line && line <= max(first, last)
}

// object is decoded JSON.
type object map[string]any

func decode(t *testing.T, text []byte) (decoded object) {
	require.NoError(t, json.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), &decoded))
	return decoded
}

func (o object) has(key string) bool { _, found := o[key]; return found }

func (o object) child(key string) object { child, _ := o[key].(map[string]any); return child }

func (o object) children(key string) (children []object) {
	items, _ := o[key].([]any)
	for _, item := range items {
		children = append(children, item.(map[string]any))
	}
	return children
}

func (o object) texts(key string) (texts []string) {
	items, _ := o[key].([]any)
	for _, item := range items {
		texts = append(texts, text(item))
	}
	return texts
}
