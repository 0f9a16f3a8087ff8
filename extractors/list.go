package extractors

import (
	"slices"

	"erkb/extractors/activerecord"
	"erkb/extractors/csharp"
	"erkb/extractors/dbml"
	"erkb/extractors/django"
	"erkb/extractors/drawio"
	"erkb/extractors/efcore"
	"erkb/extractors/efcore/edmx"
	"erkb/extractors/golang"
	"erkb/extractors/gorm"
	"erkb/extractors/graphql"
	"erkb/extractors/inventory/detect"
	"erkb/extractors/jsonschema"
	"erkb/extractors/kbjson"
	"erkb/extractors/mermaid"
	"erkb/extractors/orm"
	"erkb/extractors/plantuml"
	"erkb/extractors/prisma"
	"erkb/extractors/protobuf"
	"erkb/extractors/python"
	"erkb/extractors/pytypes"
	"erkb/extractors/ruby"
	"erkb/extractors/rules"
	"erkb/extractors/sequelize"
	"erkb/extractors/shape"
	"erkb/extractors/source"
	"erkb/extractors/sqlalchemy"
	"erkb/extractors/sqlcheck"
	"erkb/extractors/sqlddl"
	"erkb/extractors/sqlfiles"
	"erkb/extractors/sqlquery"
	"erkb/extractors/ssdt"
	"erkb/extractors/states"
	"erkb/extractors/syntax"
	"erkb/extractors/tstypes"
	"erkb/extractors/typeorm"
	"erkb/extractors/typescript"
	"erkb/extractors/wire"
	"erkb/model"
)

// All lists the extractors.
var All = slices.Concat(
	[]source.Extractor{
		ssdt.Extractor, sqlfiles.NewExtractor(ssdt.Claims), efcore.Extractor, edmx.Extractor,
		dbml.Extractor, mermaid.Extractor, plantuml.Extractor, drawio.Extractor, kbjson.Extractor, prisma.Extractor,
	},
	orm.Extractors(typeorm.Reader, sequelize.Reader, django.Reader, sqlalchemy.Reader, gorm.Reader, activerecord.Reader),
	shape.Extractors(typeReaders),
)

// typeReaders read the schemas that have no database.
var typeReaders = []shape.Reader{
	jsonschema.OpenAPI, jsonschema.Reader, graphql.Reader, protobuf.Reader,
	tstypes.Types, tstypes.Zod, tstypes.Joi, tstypes.Yup, pytypes.Pydantic,
	tstypes.ExpressValidator, wire.Serializers, wire.Handlers,
}

// Languages lists what .scm queries can be written for. A file's extension stands for the first that has it.
var Languages = slices.Concat(sqlddl.Languages, []*syntax.Language{
	csharp.Language, typescript.Language, typescript.TSX, python.Language, ruby.Language, golang.Language,
	sqlquery.TSQL, sqlquery.Postgres, sqlquery.MySQL, sqlquery.SQLite, sqlquery.Portable, detect.Language,
})

// sourceSteps add to the sources before they are merged.
var sourceSteps = []func(*source.Job, []*model.Source){sqlcheck.FillViews, hideSecrets}

// modelSteps add to the merged model.
var modelSteps = []func(*source.Job, *model.KnowledgeBase){rules.Step(typeReaders), states.Step}
