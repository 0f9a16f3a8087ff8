// Package constraint reads one use of a validation library: an attribute, a decorator, a link of a chain, a
// keyword or a tag. Libraries name their checks alike, so one vocabulary serves them all.
package constraint

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/shape"
	"erkb/model"
)

// Reader reads the checks on one field.
type Reader struct {
	*code.Program
	Field string
	// IsSized is set for a text or a list, on which a bare "min" or "max" bounds the length.
	IsSized bool
}

// Rules is the rules of one or more checks.
type Rules []model.ValidationRule

// When puts rules under a condition, besides any that they have.
func (rules Rules) When(condition string) Rules {
	for i := range rules {
		rules[i].Condition = And(rules[i].Condition, condition)
	}
	return rules
}

// Saying gives rules a message.
func (rules Rules) Saying(message string) Rules {
	for i := range rules {
		rules[i].Message = cmp.Or(message, rules[i].Message)
	}
	return rules
}

// One makes one rule.
func One(kind model.ValidationKind, value string, at code.Span) Rules {
	return Rules{shape.NewRule(kind, value, model.Location{File: at.File.Path, Line: at.Location().Line})}
}

// Call reads a call or a constructor by its name. It returns nil for a name that it does not know.
func (r Reader) Call(e *code.Expr) Rules {
	name := e.Name
	if e.Is(code.New) && e.Type != nil {
		name = e.Type.Name
	}
	rules := r.Check(name, e, e.FromName())
	for _, arg := range append([]*code.Expr{e}, e.Args...) {
		if !arg.Is(code.Object) && arg != e {
			continue
		}
		if message := arg.Get("message", "ErrorMessage", "error", "msg", "errorMessage"); message != nil {
			rules.Saying(r.Eval(message).Str())
		}
	}
	return rules
}

// Keyword reads "name: value", where the value may be true, the arguments, or options that hold them.
func (r Reader) Keyword(name string, value *code.Expr) Rules {
	at, message := value.Span, ""
	if value.Key != nil {
		at = value.Key.Span
	}
	if value.Is(code.Object) && value.Get("args", "msg") != nil {
		value, message = cmp.Or(value.Get("args"), &code.Expr{Kind: code.Bool, Value: "true"}), value.Get("msg").Str()
	}
	plain := *value
	plain.Label = ""
	args := &code.Expr{Args: []*code.Expr{&plain}}
	switch word := vocabularyWord(name); {
	case value.IsFalse() || value.Is(code.Null):
		return nil
	case value.IsTrue():
		args.Args = nil
	case value.Is(code.List) && (word == "len" || word == "length" || word == "between" || value.Arg(0).Is(code.List) && word == "in"):
		args = value
	}
	return r.Check(name, args, at).Saying(message)
}

// vocabularyWord folds IsNotEmpty, notEmpty and not_empty into one word, and MinValueValidator into "minvalue".
func vocabularyWord(name string) string {
	words := shape.Words(name)
	if len(words) > 1 && (words[0] == "is" || words[0] == "validate") {
		words = words[1:]
	}
	if last := len(words) - 1; last > 0 && words[last] == "validator" {
		words = words[:last]
	}
	return strings.Join(words, "")
}

// Check reads a named check whose arguments are those of args.
func (r Reader) Check(name string, args *code.Expr, at code.Span) Rules {
	word, first := vocabularyWord(name), args.Arg(0, "limit_value", "value", "regex", "length", "choices")
	if kind := r.boundKind(word); kind != "" {
		return r.Bound(kind, first, at)
	}
	switch word {
	case "required", "bindrequired", "notempty", "notnull", "notblank", "defined", "nonempty", "exists", "exist", "presence", "arraynotempty":
		return One(model.RuleRequired, "", at)
	case "email", "emailaddress", "emailstr", "emailfield", "nameemail":
		return One(model.RuleEmail, "", at)
	case "url", "uri", "httpurl", "anyurl", "anyhttpurl", "urlfield":
		return One(model.RuleURL, "", at)
	case "unique", "uniqueness":
		return One(model.RuleUnique, "", at)
	case "regularexpression", "matches", "regex", "regexp", "pattern", "is", "regexfield":
		return r.pattern(first, at)
	case "in", "oneof", "valid", "allowedvalues", "enum", "nativeenum", "choices", "inenum", "enumdatatype", "enumname", "choicefield":
		return r.oneOf(args, first, at)
	case "positive", "positiveint", "positivefloat":
		return One(shape.Above, "0", at)
	case "negative", "negativeint", "negativefloat":
		return One(shape.Below, "0", at)
	case "nonnegative", "nonnegativeint", "nonnegativefloat", "positiveintegerfield", "positivesmallintegerfield", "positivebigintegerfield":
		return One(model.RuleMin, "0", at)
	case "nonpositive", "nonpositiveint":
		return One(model.RuleMax, "0", at)
	case "compare", "eqfield":
		return One(model.RuleCrossField, r.Field+" == "+cmp.Or(otherField(first), Text(first)), at)
	case "equal", "equals", "equalto", "eq":
		return r.Bound(model.RuleOneOf, first, at)
	case "notequal", "notequals", "otherthan", "nefield", "ne", "invalid", "notin", "notoneof", "deniedvalues":
		return r.unlike(first, at)
	case "phone", "phonenumber", "mobilephone", "creditcard", "uuid", "guid", "alpha", "alphanumeric", "alphanum", "numeric", "numberstring", "ip", "ipv4",
		"ipv6", "slug", "hexcolor", "postalcode", "iban", "isbn", "strongpassword", "latitude", "longitude", "e164", "ascii", "json", "base64", "contains",
		"startswith", "endswith", "multipleof", "precisionscale", "scaleprecision", "fileextensions", "fileextension":
		return One(model.RuleCustom, spell(name, args), at)
	}
	return r.pair(word, args, at)
}

func spell(name string, args *code.Expr) string {
	var texts []string
	for _, arg := range args.Items() {
		if value, isLiteral := arg.Literal(); isLiteral && arg.Label == "" {
			texts = append(texts, value)
		}
	}
	if texts == nil {
		return name
	}
	return name + "(" + shape.List(texts) + ")"
}

func (r Reader) boundKind(word string) model.ValidationKind {
	switch word {
	case "min", "minimum", "gte":
		if r.IsSized {
			return model.RuleMinLength
		}
		return model.RuleMin
	case "max", "maximum", "lte":
		if r.IsSized {
			return model.RuleMaxLength
		}
		return model.RuleMax
	case "minlength", "minimumlength", "minlen", "minitems", "arrayminsize":
		return model.RuleMinLength
	case "maxlength", "maximumlength", "maxlen", "maxitems", "arraymaxsize":
		return model.RuleMaxLength
	case "minvalue", "ge", "greaterthanorequalto", "mindate":
		return model.RuleMin
	case "maxvalue", "le", "lessthanorequalto", "maxdate":
		return model.RuleMax
	case "gt", "greaterthan", "greater", "morethan", "after":
		return shape.Above
	case "lt", "lessthan", "less", "before":
		return shape.Below
	}
	return ""
}

// Bound makes the rule that compares the field with a constant, or with another field.
func (r Reader) Bound(kind model.ValidationKind, limit *code.Expr, at code.Span) Rules {
	if limit == nil || limit.Is(code.Null) {
		return nil
	}
	if other := otherField(limit); other != "" {
		return One(model.RuleCrossField, r.Field+" "+operatorOf(kind)+" "+other, at)
	}
	if limit.Is(code.Call, "Decimal") {
		limit = limit.Arg(0)
	}
	if value, isLiteral := r.Eval(limit).Literal(); isLiteral {
		return One(kind, value, at)
	}
	if limit.Is(code.Select, "MaxValue", "MinValue", "MAX_SAFE_INTEGER", "MAX_VALUE") {
		return nil // no bound at all
	}
	return One(kind, Text(limit), at)
}

func operatorOf(kind model.ValidationKind) string {
	switch kind {
	case shape.Above:
		return ">"
	case shape.Below:
		return "<"
	case model.RuleMin, model.RuleMinLength:
		return ">="
	case model.RuleMax, model.RuleMaxLength:
		return "<="
	}
	return "=="
}

// otherField reads x => x.Other, nameof(Other), ref("other") and Ruby's :other.
func otherField(e *code.Expr) string {
	switch {
	case e.Is(code.String, ":"):
		return e.Value
	case e.Is(code.Call, "ref"):
		return e.Arg(0).Str()
	case e.Is(code.Call, "nameof") && e.Arg(0) != nil:
		return e.Arg(0).Name
	case e.Is(code.Lambda) && len(e.Params) > 0:
		prefix := e.Params[0].Name + "."
		if text := Text(e); strings.Contains(text, prefix) {
			return strings.TrimPrefix(text, prefix)
		}
	}
	return ""
}

func (r Reader) unlike(value *code.Expr, at code.Span) Rules {
	if other := otherField(value); other != "" {
		return One(model.RuleCrossField, r.Field+" != "+other, at)
	}
	return One(model.RuleCustom, "not "+Text(&code.Expr{Span: cmp.Or(value, &code.Expr{}).Span}), at)
}

func (r Reader) pattern(e *code.Expr, at code.Span) Rules {
	if e = r.Eval(e); e.Is(code.New) || e.Is(code.Call, "compile", "MustCompile", "RegExp") {
		e = r.Eval(e.Arg(0))
	}
	if e == nil {
		return nil
	}
	value, _ := e.Literal()
	return One(model.RulePattern, cmp.Or(value, Text(e)), at)
}

func (r Reader) oneOf(args, first *code.Expr, at code.Span) Rules {
	if first.Is(code.Unary, "...") {
		first = first.Target
	}
	if others := slices.DeleteFunc(slices.Clone(first.Items()), func(item *code.Expr) bool { return item.Is(code.Null) }); len(others) == 1 && others[0].Is(code.Call, "ref") {
		first = others[0]
	}
	if first.Is(code.Call, "ref") {
		return r.Bound(model.RuleOneOf, first, at)
	}
	values := r.EnumOf(first).Values()
	if values == nil && args != nil {
		values = r.EnumOf(&code.Expr{Kind: code.List, Args: slices.DeleteFunc(slices.Clone(args.Args), func(arg *code.Expr) bool { return arg.Label != "" })}).Values()
	}
	return One(model.RuleOneOf, cmp.Or(shape.List(values), Text(first)), at)
}

// pair reads the checks that give two bounds, by position or as options.
func (r Reader) pair(word string, args *code.Expr, at code.Span) Rules {
	if args.Arg(0).Is(code.Object) {
		args = args.Arg(0)
	}
	low, high := args.Arg(0, "min", "minimum"), args.Arg(1, "max", "maximum")
	lowKind, highKind := model.RuleMin, model.RuleMax
	switch word {
	case "stringlength":
		lowKind, highKind, low, high = model.RuleMinLength, model.RuleMaxLength, args.Get("MinimumLength"), args.Arg(0, "maximumLength")
	case "length", "len", "runelength":
		lowKind, highKind = model.RuleMinLength, model.RuleMaxLength
		if exact := args.Get("equal", "is"); exact != nil {
			low, high = exact, exact
		} else if low != nil && low.Label == "" && (high == nil || high.Is(code.String) || high.Is(code.Object)) {
			high = low
		}
	case "exclusivebetween":
		lowKind, highKind = shape.Above, shape.Below
	case "int", "float":
		return slices.Concat(r.Bound(lowKind, args.Get("min"), at), r.Bound(shape.Above, args.Get("gt"), at),
			r.Bound(highKind, args.Get("max"), at), r.Bound(shape.Below, args.Get("lt"), at))
	case "range", "between", "inclusivebetween":
		if low.Is(code.TypeOf) {
			low, high = high, args.Arg(2)
		}
		if args.Get("MinimumIsExclusive").IsTrue() || args.Get("min_inclusive").IsFalse() {
			lowKind = shape.Above
		}
		if args.Get("MaximumIsExclusive").IsTrue() || args.Get("max_inclusive").IsFalse() {
			highKind = shape.Below
		}
	default:
		return nil
	}
	return slices.Concat(r.Bound(lowKind, low, at), r.Bound(highKind, high, at))
}
