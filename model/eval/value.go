// Package eval computes the value of an SQL expression over one row, with SQL's three-valued logic.
package eval

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Kind says which fields of a Value count.
type Kind uint8

// The kinds of value.
const (
	Null  Kind = iota
	Bool       // Int is 0 or 1
	Int        // Int
	Float      // Float
	Text       // Text
	Bytes      // Text holds the bytes
	Time       // Int counts seconds from 1970; a time of day lies on that first day
	Span       // Int counts seconds, and Float months
)

// Day is the seconds of one day.
const Day = 24 * 60 * 60

// Value is one SQL value. The zero Value is NULL.
type Value struct {
	Kind  Kind
	Int   int64
	Float float64
	Text  string
}

// OfBool makes a truth value.
func OfBool(b bool) Value {
	if b {
		return Value{Kind: Bool, Int: 1}
	}
	return Value{Kind: Bool}
}

// OfInt makes a whole number.
func OfInt(n int64) Value { return Value{Kind: Int, Int: n} }

// OfFloat makes a number that may have a fraction.
func OfFloat(n float64) Value { return Value{Kind: Float, Float: n} }

// OfText makes a string.
func OfText(text string) Value { return Value{Kind: Text, Text: text} }

// OfTime makes a moment.
func OfTime(t time.Time) Value { return Value{Kind: Time, Int: t.Unix()} }

// Is reports whether the value is known and has that truth.
func (v Value) Is(truth bool) bool { return v.Kind != Null && (v.Number() != 0) == truth }

// Number is a value's place on the number line: seconds for a moment or a span, 0 for text.
func (v Value) Number() float64 {
	switch v.Kind {
	case Float:
		return v.Float
	case Span:
		return float64(v.Int) + v.Float*30*Day
	default:
		return float64(v.Int)
	}
}

// Moment is a Time value as a time in UTC.
func (v Value) Moment() time.Time { return time.Unix(v.Int, 0).UTC() }

// String is the text that the value converts to.
func (v Value) String() string {
	switch v.Kind {
	case Null, Text, Bytes:
		return v.Text
	case Float:
		return strconv.FormatFloat(v.Float, 'f', -1, 64)
	case Time:
		return v.Moment().Format(time.DateTime)
	case Span:
		return fmt.Sprintf("%.0f seconds", v.Number())
	default:
		return strconv.FormatInt(v.Int, 10)
	}
}

// As converts a value as a database would on its own. NULL stays NULL.
func (v Value) As(kind Kind) (Value, error) {
	switch {
	case v.Kind == kind || v.Kind == Null:
		return v, nil
	case kind == Text || kind == Bytes:
		return Value{Kind: kind, Text: v.String()}, nil
	case v.Kind == Text:
		return parse(strings.TrimSpace(v.Text), kind)
	case kind == Span && v.Kind <= Float:
		return Value{Kind: Span, Int: int64(v.Number() * Day)}, nil
	case kind > Float || v.Kind > Float:
		return v, fmt.Errorf("%s does not convert", v)
	case kind == Bool:
		return OfBool(v.Number() != 0), nil
	case kind == Int && v.Kind == Bool:
		return OfInt(v.Int), nil
	case kind == Int:
		return OfInt(int64(v.Float)), nil
	default:
		return OfFloat(v.Number()), nil
	}
}

func parse(text string, kind Kind) (Value, error) {
	switch kind {
	case Time:
		return parseTime(text)
	case Span:
		return parseSpan(text)
	}
	if truth, err := strconv.ParseBool(text); err == nil && kind == Bool {
		return OfBool(truth), nil
	}
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return OfInt(whole).As(kind)
	}
	number, err := strconv.ParseFloat(strings.TrimPrefix(text, "$"), 64)
	if err != nil {
		return Value{}, fmt.Errorf("%q is not a number", text)
	}
	return OfFloat(number).As(kind)
}

func parseTime(text string) (Value, error) {
	for _, layout := range []string{
		time.DateOnly, time.DateTime, "2006-01-02 15:04:05Z07", "2006-01-02 15:04:05Z07:00", time.RFC3339, "2006-01-02T15:04:05",
		"2006-01-02 15:04", "20060102", "20060102 15:04:05", "1/2/2006",
	} {
		if moment, err := time.Parse(layout, text); err == nil {
			return OfTime(moment), nil
		}
	}
	for _, layout := range []string{time.TimeOnly, "15:04"} {
		if clock, err := time.Parse(layout, text); err == nil {
			return OfTime(clock.AddDate(1970, 0, 0)), nil
		}
	}
	return Value{}, fmt.Errorf("%q is not a date or a time", text)
}

// parseSpan reads "3 days", "1 year 2 mons" and "01:30:00".
func parseSpan(text string) (Value, error) {
	total := Value{Kind: Span}
	for words := strings.Fields(text); len(words) > 0; words = words[1:] {
		if clock, err := parseTime(words[0]); err == nil && clock.Int < Day {
			total.Int += clock.Int
			continue
		}
		amount, err := strconv.ParseInt(words[0], 10, 64)
		if err == nil && amount == 0 && len(words) == 1 {
			break
		}
		if err != nil || len(words) == 1 {
			return total, fmt.Errorf("%q is not an interval", text)
		}
		words = words[1:]
		part, err := SpanOf(amount, words[0])
		if err != nil {
			return total, err
		}
		total.Int, total.Float = total.Int+part.Int, total.Float+part.Float
	}
	return total, nil
}

// SpanOf is an amount of a date part, such as 18 of "YEAR".
func SpanOf(amount int64, part string) (Value, error) {
	seconds := map[string]int64{"week": 7 * Day, "day": Day, "hour": 60 * 60, "minute": 60, "second": 1}
	switch part = DatePart(part); part {
	case "year":
		return Value{Kind: Span, Float: float64(12 * amount)}, nil
	case "quarter":
		return Value{Kind: Span, Float: float64(3 * amount)}, nil
	case "month":
		return Value{Kind: Span, Float: float64(amount)}, nil
	}
	if seconds[part] == 0 {
		return Value{}, fmt.Errorf("the date part %s is not known", part)
	}
	return Value{Kind: Span, Int: amount * seconds[part]}, nil
}

// DatePart is the full, singular, lower-case name of a date part or its abbreviation.
func DatePart(name string) string {
	switch name = strings.ToLower(name); name {
	case "yy", "yyyy":
		return "year"
	case "qq", "q":
		return "quarter"
	case "mm", "m", "mon", "mons":
		return "month"
	case "wk", "ww":
		return "week"
	case "dd", "d":
		return "day"
	case "hh":
		return "hour"
	case "mi", "n", "min", "mins":
		return "minute"
	case "ss", "s", "sec", "secs":
		return "second"
	}
	return strings.TrimSuffix(name, "s")
}

// Compare orders two values that are not NULL, converting one to the other's kind where a database would.
// With foldsCase, text compares without case and trailing spaces.
func Compare(a, b Value, foldsCase bool) (order int, err error) {
	if a.Kind == Text && b.Kind != Text || a.Kind <= Float && b.Kind == Span {
		order, err = Compare(b, a, foldsCase)
		return -order, err
	}
	if a.Kind == Int && b.Kind == Text {
		a = OfFloat(a.Number())
	}
	if a.Kind > Float || b.Kind > Float {
		if b, err = b.As(a.Kind); err != nil {
			return 0, err
		}
	}
	switch {
	case a.Kind == Text && foldsCase:
		return strings.Compare(Folded(a.Text), Folded(b.Text)), nil
	case a.Kind == Text || a.Kind == Bytes:
		return strings.Compare(a.Text, b.Text), nil
	case a.Kind == Int && b.Kind == Int:
		return cmp.Compare(a.Int, b.Int), nil
	default:
		return cmp.Compare(a.Number(), b.Number()), nil
	}
}

// Folded is text as SQL Server's and MySQL's default collations see it.
func Folded(text string) string { return strings.ToLower(strings.TrimRight(text, " ")) }
