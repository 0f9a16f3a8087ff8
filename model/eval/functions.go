package eval

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"erkb/model"
)

// IsClock reports whether a function gives the present moment.
func IsClock(function string) bool {
	switch function {
	case "NOW", "GETDATE", "GETUTCDATE", "SYSDATETIME", "SYSUTCDATETIME", "SYSDATETIMEOFFSET", "CURRENT_TIMESTAMP", "CURRENT_DATE",
		"LOCALTIMESTAMP", "UTC_TIMESTAMP", "CURDATE", "TRANSACTION_TIMESTAMP", "CLOCK_TIMESTAMP", "STATEMENT_TIMESTAMP":
		return true
	}
	return false
}

// IsLength reports whether a function gives the length of its argument.
func IsLength(function string) bool {
	return slices.Contains([]string{"LEN", "LENGTH", "CHAR_LENGTH", "CHARACTER_LENGTH", "OCTET_LENGTH", "DATALENGTH"}, function)
}

func (r *Row) call(name string, args []Value, hasNull bool) (Value, error) {
	if IsClock(name) {
		r.UsedNow = true
		return r.Now, nil
	}
	if value, isKnown := nullAware(name, args); isKnown {
		return value, nil
	}
	for _, family := range []func(string, []Value) (Value, bool){r.textual, numeric, r.temporal, structured} {
		if len(args) == 0 {
			break
		}
		if value, isKnown := family(name, args); isKnown && hasNull {
			return Value{}, nil
		} else if isKnown {
			return value, nil
		}
	}
	return Value{}, fmt.Errorf("it calls %s, which erkb cannot evaluate", name)
}

func nullAware(name string, args []Value) (Value, bool) {
	present := slices.DeleteFunc(slices.Clone(args), func(arg Value) bool { return arg.Kind == Null })
	order := func(a, b Value) int { result, _ := Compare(a, b, false); return result }
	switch {
	case name == "NUM_NONNULLS":
		return OfInt(int64(len(present))), true
	case name == "NUM_NULLS":
		return OfInt(int64(len(args) - len(present))), true
	case name == "COALESCE" || name == "IFNULL" || name == "ISNULL" && len(args) == 2:
		return append(present, Value{})[0], true
	case name == "NULLIF" && len(args) == 2:
		if len(present) == 2 && order(args[0], args[1]) == 0 {
			return Value{}, true
		}
		return args[0], true
	case (name == "IIF" || name == "IF") && len(args) == 3:
		return args[2-OfBool(args[0].Is(true)).Int], true
	case name == "TYPEOF" && len(args) == 1:
		return OfText([]string{"null", "integer", "integer", "real", "text", "blob", "text", "text"}[args[0].Kind]), true
	case name == "CONCAT":
		var joined strings.Builder
		for _, arg := range present {
			joined.WriteString(arg.String())
		}
		return OfText(joined.String()), true
	case name == "GREATEST" && len(present) > 0:
		return slices.MaxFunc(present, order), true
	case name == "LEAST" && len(present) > 0:
		return slices.MinFunc(present, order), true
	}
	return Value{}, false
}

// argument is NULL for one that was left out.
func argument(args []Value, at int) Value {
	if at < len(args) {
		return args[at]
	}
	return Value{}
}

func (r *Row) textual(name string, args []Value) (Value, bool) {
	text, second, third := args[0].String(), argument(args, 1), argument(args, 2)
	length, cut := int64(utf8.RuneCountInString(text)), " "
	if second.Kind == Text {
		cut = second.Text
	}
	part := func(from, to int64) (Value, bool) {
		from = min(max(from, 0), length)
		return OfText(string([]rune(text)[from:min(max(to, from), length)])), true
	}
	position := func(text, wanted string) (Value, bool) {
		if r.foldsCase() {
			text, wanted = strings.ToLower(text), strings.ToLower(wanted)
		}
		return OfInt(int64(strings.Index(text, wanted) + 1)), true
	}
	switch name {
	case "LEN":
		return OfInt(int64(utf8.RuneCountInString(strings.TrimRight(text, " ")))), true
	case "LENGTH", "CHAR_LENGTH", "CHARACTER_LENGTH":
		return OfInt(length), true
	case "OCTET_LENGTH", "DATALENGTH":
		return OfInt(int64(len(text))), true
	case "UPPER", "UCASE":
		return OfText(strings.ToUpper(text)), true
	case "LOWER", "LCASE":
		return OfText(strings.ToLower(text)), true
	case "TRIM", "BTRIM":
		return OfText(strings.Trim(text, cut)), true
	case "LTRIM":
		return OfText(strings.TrimLeft(text, cut)), true
	case "RTRIM":
		return OfText(strings.TrimRight(text, cut)), true
	case "REPLACE":
		return OfText(strings.ReplaceAll(text, second.String(), third.String())), true
	case "LEFT":
		return part(0, second.Int)
	case "RIGHT":
		return part(length-second.Int, length)
	case "SUBSTRING", "SUBSTR":
		if second.Int < 0 && r.Dialect != model.SQLServer && r.Dialect != model.Postgres {
			second.Int += length + 1
		}
		if third.Kind == Null {
			return part(second.Int-1, length)
		}
		return part(second.Int-1, second.Int-1+third.Int)
	case "INSTR", "STRPOS":
		return position(text, second.String())
	case "CHARINDEX", "POSITION", "LOCATE":
		return position(second.String(), text)
	case "STARTS_WITH":
		return OfBool(strings.HasPrefix(text, second.Text)), true
	case "ISNUMERIC":
		_, err := args[0].As(Float)
		return OfBool(err == nil), true
	case "REGEXP_LIKE":
		pattern, err := r.Pattern("REGEXP", second.Text, "")
		return OfBool(err == nil && pattern.Matches(text)), err == nil
	}
	return Value{}, false
}

func numeric(name string, args []Value) (Value, bool) {
	x, y := args[0].Number(), argument(args, 1).Number()
	switch name {
	case "ABS":
		x = math.Abs(x)
	case "SIGN":
		x = float64(OfBool(x > 0).Int - OfBool(x < 0).Int)
	case "FLOOR":
		x = math.Floor(x)
	case "CEIL", "CEILING":
		x = math.Ceil(x)
	case "TRUNC":
		x = math.Trunc(x*math.Pow(10, y)) / math.Pow(10, y)
	case "ROUND":
		x = math.Round(x*math.Pow(10, y)) / math.Pow(10, y)
	case "POWER", "POW":
		x = math.Pow(x, y)
	case "SQRT":
		return OfFloat(math.Sqrt(x)), true
	case "MOD":
		x = math.Mod(x, y)
	default:
		return Value{}, false
	}
	if args[0].Kind == Int {
		return OfInt(int64(x)), true
	}
	return OfFloat(x), true
}

func (r *Row) temporal(name string, args []Value) (Value, bool) {
	moment := func(at int) Value {
		if strings.EqualFold(argument(args, at).Text, "now") {
			r.UsedNow = true
			return r.Now
		}
		value, _ := argument(args, at).As(Time)
		return value
	}
	switch name {
	case "YEAR", "MONTH", "DAY", "HOUR", "MINUTE":
		return partOf(name, moment(0))
	case "DATEPART", "EXTRACT", "DATE_PART":
		return partOf(args[0].Text, moment(1))
	case "DATEADD", "TIMESTAMPADD":
		span, err := SpanOf(int64(argument(args, 1).Number()), args[0].Text)
		moved, _ := shift("+", moment(2), span)
		return moved, err == nil
	case "DATEDIFF", "DATEDIFF_BIG":
		if len(args) == 2 {
			return boundariesBetween("day", moment(1), moment(0))
		}
		return boundariesBetween(args[0].Text, moment(1), moment(2))
	case "JULIANDAY":
		const unixEpoch = 2440587.5
		return OfFloat(moment(0).Number()/Day + unixEpoch), len(args) == 1
	case "DATE", "DATETIME":
		value, _ := moment(0).As(Text)
		if name == "DATE" {
			value.Text, _, _ = strings.Cut(value.Text, " ")
		}
		return value, len(args) == 1
	}
	return Value{}, false
}

func partOf(part string, value Value) (Value, bool) {
	if DatePart(part) == "epoch" {
		return OfInt(value.Int), true
	}
	t := value.Moment()
	number, isKnown := map[string]int{
		"year": t.Year(), "quarter": (int(t.Month()) + 2) / 3, "month": int(t.Month()), "day": t.Day(), "hour": t.Hour(), "minute": t.Minute(),
		"second": t.Second(), "dow": int(t.Weekday()), "isodow": (int(t.Weekday())+6)%7 + 1,
	}[DatePart(part)]
	return OfInt(int64(number)), isKnown
}

// boundariesBetween is DATEDIFF, which counts how often the part changes and not how much time passes.
func boundariesBetween(part string, from, to Value) (Value, bool) {
	unit, err := SpanOf(1, part)
	if err != nil {
		return Value{}, false
	}
	count := func(value Value) int64 {
		if t := value.Moment(); unit.Float > 0 {
			return int64(t.Year()*12+int(t.Month())-1) / int64(unit.Float)
		}
		const firstSunday = 3 * Day
		return int64(math.Floor(float64(value.Int-firstSunday) / float64(unit.Int)))
	}
	return OfInt(count(to) - count(from)), true
}

// structured knows JSON, and arrays in the JSON that rows hold them in.
func structured(name string, args []Value) (Value, bool) {
	if !strings.Contains(name, "JSON") && name != "CARDINALITY" && name != "ARRAY_LENGTH" {
		return Value{}, false
	}
	var decoded any
	isValid := json.Unmarshal([]byte(args[0].String()), &decoded) == nil
	items, isArray := decoded.([]any)
	_, isObject := decoded.(map[string]any)
	switch name {
	case "ISJSON":
		return OfBool(isArray || isObject), len(args) == 1
	case "JSON_VALID":
		return OfBool(isValid), true
	case "JSON_TYPEOF", "JSONB_TYPEOF", "JSON_TYPE":
		if isArray {
			return OfText("array"), len(args) == 1
		}
		return OfText("object"), len(args) == 1 && (isObject || args[0].Kind == Null)
	case "CARDINALITY", "ARRAY_LENGTH", "JSON_ARRAY_LENGTH", "JSONB_ARRAY_LENGTH":
		return OfInt(int64(len(items))), isArray || args[0].Kind == Null
	}
	return Value{}, false
}
