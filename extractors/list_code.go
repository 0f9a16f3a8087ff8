package extractors

import (
	"erkb/extractors/csharp"
	"erkb/extractors/golang"
	"erkb/extractors/graphql"
	"erkb/extractors/jsonschema"
	"erkb/extractors/protobuf"
	"erkb/extractors/python"
	"erkb/extractors/pytypes"
	"erkb/extractors/ruby"
	"erkb/extractors/rules"
	"erkb/extractors/shape"
	"erkb/extractors/source"
	"erkb/extractors/states"
	"erkb/extractors/syntax"
	"erkb/extractors/tstypes"
	"erkb/extractors/typescript"
	"erkb/extractors/wire"
	"erkb/model"
)

// typeReaders read the schemas that have no database.
var typeReaders = []shape.Reader{
	jsonschema.OpenAPI, jsonschema.Reader, graphql.Reader, protobuf.Reader,
	tstypes.Types, tstypes.Zod, tstypes.Joi, tstypes.Yup, pytypes.Pydantic,
	tstypes.ExpressValidator, wire.Serializers, wire.Handlers,
}

var typeExtractors = shape.Extractors(typeReaders)

var codeLanguages = []*syntax.Language{csharp.Language, typescript.Language, typescript.TSX, python.Language, ruby.Language, golang.Language}

// modelSteps add to the merged model.
var modelSteps = []func(*source.Job, *model.KnowledgeBase){rules.Step(typeReaders), states.Step}
