// Package sqleval works out the guards and dynamic SQL of a script against the schema so far: variables,
// functions such as OBJECT_ID, and simple queries over the system views. Whatever depends on rows, on the
// server or on a construct that it does not know is unknown, never guessed.
package sqleval

import (
	"cmp"
	"strconv"
	"strings"
)

// A string that a script builds is unknown past maxText, and so is any once it has built maxBuilt in all.
const (
	maxText  = 4 << 20
	maxBuilt = 128 << 20
	// maxFragments is enough of an unknown string to tell whether it is DDL.
	maxFragments = 4 << 10
)

type valueKind uint8

const (
	unknownKind valueKind = iota
	nullKind
	numberKind
	textKind
	// idKind is the number of an object or schema, which only the server knows. Its text says which one it is.
	idKind
)

// Value is the result of an expression. The zero Value is unknown.
type Value struct {
	kind   valueKind
	text   string
	number int64
}

var null = Value{kind: nullKind}

func text(value string) Value { return Value{kind: textKind, text: value} }

func number(value int) Value { return Value{kind: numberKind, number: int64(value)} }

func truth(holds bool) Value {
	if holds {
		return number(1)
	}
	return number(0)
}

func id(schema, name string) Value { return Value{kind: idKind, text: schema + "\x00" + name} }

// Text gives a value as a string; NULL is empty. Of an unknown value it gives the fragments that are known.
func (v Value) Text() (value string, isKnown bool) {
	if v.kind == numberKind {
		return strconv.FormatInt(v.number, 10), true
	}
	return v.text, v.kind == nullKind || v.kind == textKind
}

func (v Value) isTrue() bool { return v.kind == numberKind && v.number != 0 }

func (v Value) isFalse() bool { return v.kind == numberKind && v.number == 0 }

func not(v Value) Value {
	if v.kind == numberKind {
		return truth(v.number == 0)
	}
	return v
}

// connect is AND (where decisive is false) or OR, in SQL's logic with one more value for the unknown.
func connect(decisive bool, values []Value) Value {
	result := truth(!decisive)
	for _, v := range values {
		switch {
		case v.kind == numberKind && v.isTrue() == decisive:
			return truth(decisive)
		case v.kind == nullKind && result.kind != unknownKind:
			result = null
		case v.kind != numberKind:
			result = Value{}
		}
	}
	return result
}

func compare(operator string, a, b Value) Value {
	var order int
	switch {
	case a.kind == nullKind || b.kind == nullKind:
		return null
	case a.kind == numberKind && b.kind == numberKind:
		order = cmp.Compare(a.number, b.number)
	case a.kind == b.kind && (a.kind == textKind || a.kind == idKind):
		order = strings.Compare(fold(a.text), fold(b.text))
	case a.kind == idKind && b.isFalse():
		order = 1
	default:
		return Value{}
	}
	switch operator {
	case "=":
		return truth(order == 0)
	case "<>":
		return truth(order != 0)
	case "<":
		return truth(order < 0)
	case "<=":
		return truth(order <= 0)
	case ">":
		return truth(order > 0)
	case ">=":
		return truth(order >= 0)
	}
	return Value{}
}

// fold is the default collation's view of a string.
func fold(value string) string { return strings.ToLower(strings.TrimRight(value, " ")) }

// join puts strings together. The known fragments of an unknown result tell later whether it was DDL.
func join(parts ...Value) Value {
	var joined strings.Builder
	kind := textKind
	for _, part := range parts {
		piece, isKnown := part.Text()
		if part.kind == nullKind {
			return null
		}
		if joined.Len()+len(piece) > maxText {
			return Value{text: joined.String()}
		}
		if !isKnown {
			kind, piece = unknownKind, " "+piece+" "
		}
		joined.WriteString(piece)
	}
	return Value{kind: kind, text: joined.String()}
}
