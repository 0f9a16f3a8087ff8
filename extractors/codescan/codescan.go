// Package codescan tells, from bytes alone, which TypeScript, JavaScript, Python, Ruby and Go files declare
// which names and use which libraries, so that few of them need parsing.
package codescan

import (
	"path"
	"slices"
	"strings"
	"sync"

	"erkb/extractors/code"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/extractors/typescript"
)

// Mark is something that a file seems to hold.
type Mark uint16

// The marks.
const (
	Types     Mark = 1 << iota // declares an interface, a type or a class
	Validates                  // has decorators, tags or methods that validate
	GraphQL
	Zod
	Joi
	Yup
	ExpressValidator
	Pydantic
	Serializer
	Handler
)

// Outline is what a scan found in one file.
type Outline struct {
	Path  string
	Marks Mark
	// Names are those that the top level declares.
	Names []string
	// Types are those of Names that are types, and Documented those of them that have a doc comment on them or inside.
	Types, Documented []string
}

// Listing is the outlines of one language's files, in order of path.
type Listing []Outline

// Marked returns the files that have one of the marks and, unless wanted is nil, declare a wanted name.
func (l Listing) Marked(marks Mark, wanted func(name string) bool) []string {
	return l.files(marks, wanted, func(o *Outline) []string { return o.Names })
}

// Declaring is Marked for the names of types.
func (l Listing) Declaring(marks Mark, wanted func(name string) bool) []string {
	return l.files(marks, wanted, func(o *Outline) []string { return o.Types })
}

// Documenting returns the files that have a doc comment on or inside a wanted type.
func (l Listing) Documenting(wanted func(name string) bool) []string {
	return l.files(Types, wanted, func(o *Outline) []string { return o.Documented })
}

func (l Listing) files(marks Mark, wanted func(name string) bool, names func(*Outline) []string) []string {
	var files []string
	for i := range l {
		if outline := &l[i]; outline.Marks&marks != 0 && (wanted == nil || slices.ContainsFunc(names(outline), wanted)) {
			files = append(files, outline.Path)
		}
	}
	return files
}

// Files returns the files of a language that people write for the product: no tests, migrations, bundles or
// copies of libraries.
func Files(job *source.Job, language code.Language) []string {
	var extensions []string
	switch language {
	case code.TypeScript:
		extensions = []string{".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"}
	case code.Python:
		extensions = []string{".py"}
	case code.Ruby:
		extensions = []string{".rb"}
	case code.Go:
		extensions = []string{".go"}
	}
	return source.Shared(job, filesKey{language}, func() []string {
		return slices.DeleteFunc(job.Repo.WithExt(extensions...), func(file string) bool { return file != job.Repo.Named && isAside(file) })
	})
}

type filesKey struct{ language code.Language }

func isAside(file string) bool {
	name := path.Base(file)
	for _, mark := range [...]string{".test.", ".spec.", ".stories.", ".min.", ".bundle.", ".config.", "_test.", "_spec.", ".pb.", "_pb2"} {
		if strings.Contains(name, mark) {
			return true
		}
	}
	isScript := strings.HasSuffix(name, "js")
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		switch folder {
		case "migrations", "migrate", "dist", "venv", ".venv", ".next", "bower_components", "third_party":
			return true
		case "spec":
			return strings.HasSuffix(name, ".rb")
		case "wwwroot", "public", "static", "assets", "build", "Scripts", "Content":
			if isScript {
				return true
			}
		}
	}
	return strings.HasPrefix(name, "test_") || strings.HasPrefix(name, "config.") || name == "tests.py" || repo.InTestFolder(path.Dir(file))
}

type listingKey struct{ language code.Language }

// Of scans the Files of a language, once per job.
func Of(job *source.Job, language code.Language) Listing {
	return source.Shared(job, listingKey{language}, func() Listing {
		// The first schema starts the compiling of the query, so that the rest of the scan hides it.
		var warm sync.Once
		return source.Map(Files(job, language), func(file string) Outline {
			outline := Outline{Path: file}
			// A file that cannot be opened has no marks: nothing says that it holds a schema.
			_ = job.Repo.Scan(file, func(text string) {
				if !job.IsExport(file, text) && !isMinified(text) {
					outline.scan(text, language)
				}
			})
			if outline.Marks&(Zod|Joi|Yup) != 0 {
				warm.Do(func() { go job.Queries.Query(typescript.Language) })
			}
			return outline
		})
	})
}

// isMinified also knows the banner of a library.
func isMinified(text string) bool {
	const sample, longestMeanLine = 16 << 10, 500
	return strings.HasPrefix(text, "/*!") || len(text) > sample && strings.Count(text[:sample], "\n") < sample/longestMeanLine
}

func (o *Outline) scan(text string, language code.Language) {
	// inType is the type whose declaration the line is in, and hasComment is set after a comment of the top level.
	inType, hasComment := "", false
	for line := range strings.Lines(text) {
		switch c := line[0]; {
		case c >= 'a' && c <= 'z' || c == '\t' && language == code.Go && strings.HasSuffix(line, " struct {\n"):
			if inType = o.declare(line); hasComment || strings.Contains(line, "/**") {
				o.Documented = append(o.Documented, inType)
			}
			hasComment = false
		case c == '/':
			hasComment = strings.HasPrefix(line, "/**")
		case inType != "" && isDocLine(strings.TrimLeft(line, " \t")):
			o.Documented, inType = append(o.Documented, inType), ""
		}
	}
	switch language {
	case code.TypeScript:
		o.markScript(text)
	case code.Python:
		o.mark(text, Pydantic, "pydantic", "sqlmodel", "from ninja")
		o.mark(text, Serializer, "serializers", "marshmallow", "forms.")
		o.mark(text, Validates, "def validate", "def check_", "def is_valid")
		o.mark(text, Handler, ".route(", "@app.", "@router.", "JsonResponse(")
	case code.Ruby:
		o.mark(text, Serializer, "Serializer")
		o.mark(text, Handler, "render json:")
	case code.Go:
		o.mark(text, Serializer, `json:"`)
		o.mark(text, Validates, `validate:"`, `binding:"`, ") Validate(", "func Validate", "func validate")
	}
}

func isDocLine(line string) bool {
	return strings.HasPrefix(line, "/**") || strings.HasPrefix(line, `"""`) || len(line) > 20 && strings.Contains(line, "description=")
}

func (o *Outline) markScript(text string) {
	o.mark(text, Validates, "class-validator", "function validate")
	o.mark(text, ExpressValidator, "express-validator")
	o.mark(text, GraphQL, "gql`", "#graphql", "buildSchema(")
	o.mark(text, Handler, ".json({", ".send({")
	if strings.Contains(text, "bject(") || strings.Contains(text, ".extend(") {
		o.mark(text, Zod, "zod'", `zod"`, "zod/", "z.object(")
		o.mark(text, Joi, "joi'", `joi"`, "Joi.")
		o.mark(text, Yup, "yup'", `yup"`)
	}
}

func (o *Outline) mark(text string, mark Mark, needles ...string) {
	if slices.ContainsFunc(needles, func(needle string) bool { return strings.Contains(text, needle) }) {
		o.Marks |= mark
	}
}

// declare notes the name that a line of the top level declares, and returns it if it is a type's.
func (o *Outline) declare(line string) string {
	isDeclaration, isType := false, line[0] == '\t'
	for word := range code.Words(line) {
		switch word {
		case "export", "exports", "default", "declare", "abstract", "async":
			isDeclaration = word == "exports"
		case "class", "interface", "type", "enum":
			isType = true
		case "const", "let", "var", "function", "def", "func", "module":
			isDeclaration = true
		default:
			if isDeclaration || isType {
				word = strings.Clone(word)
				o.Names = append(o.Names, word)
			}
			if !isType {
				return ""
			}
			o.Marks, o.Types = o.Marks|Types, append(o.Types, word)
			return word
		}
	}
	return ""
}
