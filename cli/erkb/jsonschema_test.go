package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/cli/render"
	"erkb/model"
)

const schemaFile = "../../docs/knowledge-base.schema.json"

var update = flag.Bool("update", false, "rewrite the published JSON Schema from the model")

func oneOf[T ~string](schemas map[reflect.Type]*jsonschema.Schema, values ...T) {
	schema := &jsonschema.Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, string(value))
	}
	schemas[reflect.TypeFor[T]()] = schema
}

func TestPublishedSchemaDescribesTheModel(t *testing.T) {
	words := map[reflect.Type]*jsonschema.Schema{}
	oneOf(words, model.KindTable, model.KindView, model.KindType)
	oneOf(words, model.High, model.Medium, model.Low)
	oneOf(words, model.Error, model.Warning, model.Note)
	oneOf(words, model.ManyToOne, model.OneToMany, model.OneToOne, model.ManyToMany)
	oneOf(words, model.NoAction, model.Cascade, model.SetNull, model.SetDefault, model.Restrict)
	oneOf(words, model.Check, model.Unique, model.Exclude)
	oneOf(words, model.Dialects...)
	oneOf(words, model.TypeString, model.TypeText, model.TypeInteger, model.TypeFloat, model.TypeBoolean, model.TypeDateTime,
		model.TypeDate, model.TypeTime, model.TypeUUID, model.TypeJSON, model.TypeEnum, model.TypeBinary)
	schema, err := jsonschema.For[model.KnowledgeBase](&jsonschema.ForOptions{TypeSchemas: words})
	require.NoError(t, err)
	tidy(schema)
	schema.Schema, schema.Title = "https://json-schema.org/draft/2020-12/schema", "erkb knowledge base"
	var text bytes.Buffer
	require.NoError(t, render.WriteJSON(&text, schema))
	if *update {
		require.NoError(t, os.WriteFile(schemaFile, text.Bytes(), 0o666))
	}
	published, err := os.ReadFile(schemaFile)
	require.NoError(t, err)
	assert.JSONEq(t, string(published), text.String(), "run: go test ./cli/erkb -run PublishedSchema -update")
}

// tidy refuses null, which erkb never writes, and allows keys that a later release adds.
func tidy(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	if len(schema.Types) == 2 {
		schema.Type, schema.Types = schema.Types[1], nil
	}
	schema.AdditionalProperties = nil
	tidy(schema.Items)
	for _, property := range schema.Properties {
		tidy(property)
	}
}

func TestEveryCaseIsValidCitedAndStable(t *testing.T) {
	text, err := os.ReadFile(schemaFile)
	require.NoError(t, err)
	var schema jsonschema.Schema
	require.NoError(t, json.Unmarshal(text, &schema))
	resolved, err := schema.Resolve(nil)
	require.NoError(t, err)

	t.Setenv("SOURCE_DATE_EPOCH", "0")
	folders, _ := filepath.Glob(testdata + "/cases/*/*/input")
	for _, folder := range append(folders, testdata+"/sample") {
		t.Setenv("GOMAXPROCS", "1")
		alone, _, _ := run("extract", "--format", "json", folder)
		t.Setenv("GOMAXPROCS", "8")
		parallel, _, _ := run("extract", "--format", "json", folder)
		assert.Equal(t, string(alone), string(parallel), folder)

		assert.NotContains(t, string(alone), "a fault in erkb", folder)
		kb := decode(t, alone)
		assert.NoError(t, resolved.Validate(map[string]any(kb)), folder)
		for _, item := range append(kb.children("entities"), kb.children("relationships")...) {
			assert.NotEmpty(t, item.children("sources"), "%s: %v", folder, item["name"])
			for _, cited := range append(item.children("sources"), item.children("columns")...) {
				assert.True(t, cited.has("file") && cited.has("line"), "%s: %v: %v cites no place", folder, item["name"], cited)
			}
		}
	}
}
