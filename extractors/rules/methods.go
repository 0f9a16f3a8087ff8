package rules

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/codescan"
	"erkb/extractors/constraint"
	"erkb/extractors/mapped"
	"erkb/extractors/shape"
	"erkb/extractors/source"
	"erkb/model"
)

// isValidator goes by a method's name. One named "check…" that changes the object, as CheckOut does, is a command.
func isValidator(m *code.Member) bool {
	if m.Body == nil || len(m.Attributes) > 0 && m.File.Language == code.Python {
		return false
	}
	words := append(shape.Words(m.Name), "", "")
	switch words[0] {
	case "validate":
		return true
	case "clean":
		return m.File.Language == code.Python
	case "is", "ensure", "assert":
		return words[1] == "valid"
	case "valid":
		return words[1] == ""
	case "check":
		self := mapped.ReceiverOf(m)
		return words[1] != "in" && words[1] != "out" && words[1] != "password" && !slices.ContainsFunc(slices.Collect(m.Body.Get().All()), func(e *code.Expr) bool {
			return e.Is(code.Assign) && self.Member(e.Target) != "" && (e.Target.Is(code.Select) || self.Language == code.CSharp)
		})
	}
	return false
}

// checker reads the conditions under which one method refuses its object.
type checker struct {
	*finder
	receivers []mapped.Receiver
	// aliases maps a local variable or a parameter to the columns that it was made of.
	aliases map[string][]*model.Column
	// field is the one that the whole method is about, or "".
	field, when string
	// isPredicate is set for a method that answers true for a valid object.
	isPredicate bool
	found       bool
}

func (f *finder) newChecker(receivers ...mapped.Receiver) *checker {
	return &checker{finder: f, receivers: receivers, aliases: map[string][]*model.Column{}}
}

// readChecks reads a method that is a validator by its name.
func (f *finder) readChecks(m *code.Member, self mapped.Receiver) {
	c := f.newChecker(self)
	words := shape.Words(m.Name)
	c.isPredicate = words[0] != "check" || m.Type.Is("bool", "boolean")
	if name := strings.Join(words[1:], "_"); name != "" && f.Table.Field(name) != nil && words[0] != "is" {
		c.field = name
	}
	c.bind(m.Parameters, m.File.Language == code.Python && m.Name == "validate")
	c.read(m.Body.Get(), m.NameSpan, m.Name)
}

// bind ties parameters to the field that the method is about, or takes them for holders of all the fields.
func (c *checker) bind(parameters []*code.Parameter, areHolders bool) {
	for _, parameter := range parameters {
		switch name := parameter.Name; {
		case name == "self" || name == "cls" || name == "key":
		case c.field != "" && !c.found && !areHolders:
			c.aliases[name], c.found = []*model.Column{c.Table.Field(c.field)}, true
		case areHolders || c.field != "" && parameter.File.Language == code.Python:
			c.receivers = append(c.receivers, mapped.Receiver{Path: name}, mapped.Receiver{Path: name + ".data"})
		case c.Table.Field(name) != nil:
			c.aliases[name] = []*model.Column{c.Table.Field(name)}
		}
	}
	c.receivers, c.found = append(c.receivers, mapped.Receiver{Path: "this.cleaned_data"}, mapped.Receiver{Path: "cleaned_data"}), false
}

// read adds a rule for each refusal. A method about one field that shows none is a rule by its name.
func (c *checker) read(body *code.Expr, at code.Span, name string) {
	if body != nil && !body.Is(code.Block) && c.isPredicate {
		body = &code.Expr{Span: body.Span, Kind: code.Return, Target: body}
	}
	statements := body.Statements()
	if last := len(statements) - 1; last >= 0 && at.File.Language == code.Ruby && strings.HasSuffix(name, "?") && !statements[last].Is(code.Return) {
		statements = append(statements[:last:last], &code.Expr{Span: statements[last].Span, Kind: code.Return, Target: statements[last]})
	}
	c.block(statements, nil)
	if !c.found && c.field != "" && refuses(body) {
		c.add(c.field, constraint.One(model.RuleCustom, name, at).When(c.when))
	}
}

func refuses(body *code.Expr) bool {
	for e := range body.All() {
		if e.Is(code.Throw) || e.Is(code.Call) && strings.Contains(strings.ToLower(e.Name), "valid") {
			return true
		}
	}
	return false
}

// test is a condition that holds, or fails, on the way to a statement.
type test struct {
	*code.Expr
	holds bool
}

func (t test) text() string { return constraint.Spell(t.Expr, t.holds) }

func (c *checker) block(statements []*code.Expr, path []test) {
	for _, s := range statements {
		switch {
		case s.Is(code.If):
			c.block(s.Args, path)
			c.block(s.Body.Statements(), append(slices.Clip(path), test{s.Target, true}))
			c.block(s.Else.Statements(), c.otherwise(s, path))
			if body := s.Body.Statements(); len(body) == 1 && body[0].Is(code.Return) && !c.isRefusal(body[0]) && s.Else == nil {
				path = append(slices.Clip(path), test{s.Target, false})
			}
		case s.Is(code.Switch):
			c.readArms(s, path)
		case isThrowHelper(s):
			c.addRule(test{s, true}, path, s)
		case c.isRefusal(s):
			c.refuse(s, path)
		case s.Is(code.Return) && c.isPredicate && (s.Target.Is(code.Binary) || s.Target.Is(code.Unary, "!") || s.Target.Is(code.Is)):
			c.require(s.Target, path)
		case s.Is(code.Declare) && s.Name != "":
			c.aliases[s.Name] = c.columns(s.Right)
		case s.Is(code.Assign, "=") && s.Target.Is(code.Name) && s.File.Language != code.CSharp:
			c.aliases[s.Target.Name] = c.columns(s.Right)
		case s.Is(code.Block):
			c.block(s.Args, path)
		case s.Is(code.Try), s.Is(code.Using):
			c.block(s.Body.Statements(), path)
		case s.Is(code.Call) || s.Is(code.Return) && s.Target.Is(code.Call):
			c.readOzzo(s)
		}
	}
}

// readArms reads each arm of a switch under its own test. The default has none that can be spelled.
func (c *checker) readArms(choice *code.Expr, path []test) {
	for _, arm := range choice.Args {
		if condition := choice.ArmCondition(arm); condition != nil {
			c.block(arm.Body.Statements(), append(slices.Clip(path), test{condition, true}))
		}
	}
}

// isThrowHelper knows ArgumentException.ThrowIfNullOrEmpty(Name) and Guard.Against.Negative(Total).
func isThrowHelper(s *code.Expr) bool {
	return s.Is(code.Call) && (strings.HasPrefix(s.Name, "ThrowIf") || strings.HasPrefix(s.Callee(), "Guard."))
}

// otherwise leaves out the failed test of a branch that refuses: "else if" then starts a rule of its own.
func (c *checker) otherwise(branch *code.Expr, path []test) []test {
	if slices.ContainsFunc(branch.Body.Statements(), c.isRefusal) {
		return path
	}
	return append(slices.Clip(path), test{branch.Target, false})
}

func (c *checker) isRefusal(s *code.Expr) bool {
	switch {
	case s.Is(code.Throw):
		return true
	case s.Is(code.Return):
		value := s.Target
		if value.Is(code.List, "()") && value.File.Language == code.Go {
			value = value.Arg(len(value.Args) - 1)
		}
		return value != nil && (value.IsFalse() && c.isPredicate || value.Is(code.String) && s.File.Language != code.Python ||
			s.File.Language == code.Go && !value.Is(code.Null) && !value.Is(code.Bool) && !c.isOnlyPredicate(value) || namesFailure(value))
	case s.Is(code.Call):
		return namesFailure(s)
	case s.Is(code.Assign):
		return s.Target.Is(code.Index) && namesFailure(s.Target.Target) || s.Right.Is(code.Call, "append") && namesFailure(s.Target)
	case s.Is(code.Binary, "<<"):
		return namesFailure(s.Target)
	}
	return false
}

func (c *checker) isOnlyPredicate(value *code.Expr) bool {
	return value.Is(code.Binary) || value.Is(code.Unary, "!") || value.Is(code.Call, "ValidateStruct")
}

// namesFailure recognises errors.add(…), new ValidationResult(…), Result.Failure(…) and the like.
func namesFailure(e *code.Expr) bool {
	name := ""
	for ; e != nil && !e.Is(code.Binary) && !e.Is(code.Unary); e = e.Target {
		name += e.Name + e.Type.FullName()
	}
	name = strings.ToLower(name)
	return !strings.Contains(name, "success") && !strings.Contains(name, "log") && slices.ContainsFunc(
		[]string{"err", "fail", "invalid", "validationresult", "violation", "problem", "addissue", "throw"}, func(word string) bool { return strings.Contains(name, word) })
}

// columns returns those that an expression reads, in order.
func (c *checker) columns(e *code.Expr) []*model.Column {
	var found []*model.Column
	e.Walk(func(inner *code.Expr) bool {
		mentioned := c.aliases[inner.Path()]
		for _, receiver := range c.receivers {
			if name := receiver.Member(inner); name != "" && mentioned == nil && c.Table.Field(name) != nil {
				mentioned = []*model.Column{c.Table.Field(name)}
			}
		}
		for _, column := range mentioned {
			if !slices.Contains(found, column) {
				found = append(found, column)
			}
		}
		return mentioned == nil
	})
	return found
}

func (c *checker) refuse(s *code.Expr, path []test) {
	if len(path) == 0 {
		return
	}
	last := path[len(path)-1]
	last.holds = !last.holds
	c.addRule(last, path[:len(path)-1], s)
}

func (c *checker) require(condition *code.Expr, path []test) {
	if condition.Is(code.Binary, "&&") {
		c.require(condition.Target, path)
		c.require(condition.Right, path)
	} else if condition != nil {
		c.addRule(test{condition, true}, path, nil)
	}
}

// addRule demands a test under the tests of a path. The refusal may name the field and give the message.
func (c *checker) addRule(demand test, path []test, refusal *code.Expr) {
	if demand.Expr == nil {
		return
	}
	columns, conditions := c.columns(demand.Expr), []string{c.when}
	for _, step := range path {
		conditions = append(conditions, step.text())
		columns = append(columns, slices.DeleteFunc(c.columns(step.Expr), func(column *model.Column) bool { return slices.Contains(columns, column) })...)
	}
	field, message := c.named(refusal)
	// A rule that depends on the state is about the other field.
	slices.SortStableFunc(columns, func(a, b *model.Column) int { return rank(a) - rank(b) })
	if field == "" && len(columns) > 0 {
		field = columns[0].Name
	}
	kind := model.RuleCustom
	if len(columns) > 1 {
		kind = model.RuleCrossField
	}
	if field != "" {
		c.add(field, constraint.One(kind, demand.text(), demand.Span).When(constraint.And(conditions...)).Saying(message))
		c.found = true
	}
}

func rank(column *model.Column) int {
	if code.IsStateName(column.Name) {
		return 1
	}
	return 0
}

// named returns the field that a refusal names, or the method's, and the refusal's message.
func (c *checker) named(refusal *code.Expr) (field, message string) {
	field = c.field
	for e := range refusal.All() {
		name := e.Value
		if e.Is(code.Interpolation) && message == "" {
			message = withHoles(e)
		}
		if e.Is(code.Call, "nameof") && e.Arg(0) != nil {
			name = e.Arg(0).Name
		}
		if name != "" && !strings.Contains(name, " ") && c.Table.Field(name) != nil {
			if field == "" {
				field = name
			}
		} else if e.Is(code.String) && e.Name != ":" && message == "" {
			message = e.Value
		}
	}
	return field, message
}

func withHoles(text *code.Expr) string {
	var out strings.Builder
	for _, piece := range text.Args {
		out.WriteString(cmp.Or(piece.Str(), "…"))
	}
	return out.String()
}

// ofFunctions reads functions such as validateOrder(order), outside any class.
func ofFunctions(m *mapped.Model) []*model.ValidationRule {
	isAbout := func(name string) bool {
		table, _ := m.About(name)
		return table != nil && strings.HasPrefix(strings.ToLower(name), "validate")
	}
	var rules []*model.ValidationRule
	for _, language := range []code.Language{code.TypeScript, code.Python, code.Go} {
		program := mapped.Program(m.Job, language)
		for _, file := range source.Map(codescan.Of(m.Job, language).Marked(codescan.Validates, isAbout), program.File) {
			for _, function := range file.Members {
				if function.Receiver == nil && function.Body != nil && len(function.Parameters) > 0 && isAbout(function.Name) {
					table, _ := m.About(function.Name)
					f := newFinder(&mapped.Class{Table: table, Program: program, Confidence: model.Medium})
					c := f.newChecker(mapped.Receiver{Path: function.Parameters[0].Name, Language: language})
					c.isPredicate = true
					c.read(function.Body.Get(), function.NameSpan, function.Name)
					rules = append(rules, f.rules...)
				}
			}
		}
	}
	return rules
}
