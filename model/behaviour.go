package model

// ValidationRule is a condition that code or a constraint puts on a field.
type ValidationRule struct {
	Database string         `json:"database,omitempty"`
	Schema   string         `json:"schema,omitempty"`
	Entity   string         `json:"entity"`
	Field    string         `json:"field,omitempty"`
	Kind     ValidationKind `json:"kind"`
	Value    string         `json:"value,omitempty"`
	// Exclusive is set for a min or max that the value may not equal.
	Exclusive bool `json:"exclusive,omitempty"`
	// Condition is the text of the condition under which the rule applies.
	Condition  string     `json:"condition,omitempty"`
	Message    string     `json:"message,omitempty"`
	Confidence Confidence `json:"confidence,omitempty"`
	Location
}

// ValidationKind is what a rule demands.
type ValidationKind string

// The kinds of validation rule.
const (
	RuleRequired   ValidationKind = "required"
	RuleMinLength  ValidationKind = "minLength"
	RuleMaxLength  ValidationKind = "maxLength"
	RuleMin        ValidationKind = "min"
	RuleMax        ValidationKind = "max"
	RulePattern    ValidationKind = "pattern"
	RuleEmail      ValidationKind = "email"
	RuleURL        ValidationKind = "url"
	RuleOneOf      ValidationKind = "oneOf"
	RuleUnique     ValidationKind = "unique"
	RuleCrossField ValidationKind = "crossField"
	RuleCustom     ValidationKind = "custom"
)

// AnyState is the origin of a transition that no guard limits.
const AnyState = "*"

// StateMachine is the life cycle of one status field.
type StateMachine struct {
	Database    string        `json:"database,omitempty"`
	Schema      string        `json:"schema,omitempty"`
	Entity      string        `json:"entity"`
	Field       string        `json:"field"`
	States      []string      `json:"states"`
	Initial     string        `json:"initial,omitempty"`
	Transitions []*Transition `json:"transitions"`
	Confidence  Confidence    `json:"confidence,omitempty"`
}

// Transition is one change of state that the code makes.
type Transition struct {
	From    string `json:"from"`
	To      string `json:"to"`
	Trigger string `json:"trigger,omitempty"`
	Guard   string `json:"guard,omitempty"`
	Location
}
