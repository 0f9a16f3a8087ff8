package sqltype

import (
	"math"
	"slices"
	"strconv"

	"erkb/model"
)

// Equal reports whether two types of one dialect are the same type, however they were spelled.
func Equal(a, b Type) bool { return a.String() == b.String() }

// Change says what becomes of a column's values when its type changes.
type Change string

// The changes of type.
const (
	Same     Change = "same"
	Widened  Change = "widened"  // every value still fits
	Narrowed Change = "narrowed" // some values may not fit
	Replaced Change = "replaced" // another kind of value
)

// Compare judges a change from one type to another.
func Compare(from, to Type) Change {
	switch {
	case Equal(from, to):
		return Same
	case from.Array != to.Array:
		return Replaced
	case holds(to, from):
		return Widened
	case from.Family != Unknown && from.Family == to.Family || from.IsNumeric() && to.IsNumeric() || holds(from, to):
		return Narrowed
	}
	return Replaced
}

// holds reports whether every value of the inner type is one of the outer type.
func holds(outer, inner Type) bool {
	if outer.IsNumeric() && inner.IsNumeric() {
		return holdsNumber(outer, inner)
	}
	if outer.Family != inner.Family {
		return outer.Family == DateTime && inner.Family == Date && dateRange(outer) >= dateRange(inner)
	}
	switch outer.Family {
	case String, Binary, Bits:
		return outer.Capacity() >= inner.Capacity() && (outer.Unicode || !inner.Unicode)
	case Time, DateTime:
		return outer.Precision >= inner.Precision && (outer.TimeZone || !inner.TimeZone) && dateRange(outer) >= dateRange(inner)
	case Enum, Set:
		kept := make(map[string]bool, len(outer.Values))
		for _, value := range outer.Values {
			kept[value] = true
		}
		return !slices.ContainsFunc(inner.Values, func(value string) bool { return !kept[value] })
	case JSON:
		return inner.Name != "hstore" && outer.Name != "hstore"
	case Boolean, UUID:
		return true
	}
	return false
}

// dateRange orders types by the span of years that they cover.
func dateRange(t Type) int {
	switch {
	case t.Name == "smalldatetime" || t.Dialect == model.MySQL && t.Name == "timestamp":
		return 0
	case t.Dialect == model.SQLServer && t.Name == "datetime":
		return 1
	}
	return 2
}

func holdsNumber(outer, inner Type) bool {
	if outer.Unsigned && !inner.Unsigned {
		return false
	}
	switch {
	case outer.Family == Integer && inner.Family == Integer:
		_, outerMost := outer.Range()
		_, innerMost := inner.Range()
		return outerMost >= innerMost
	case outer.Family == Float && inner.Family == Float:
		return outer.Bytes >= inner.Bytes && outer.Arguments == ""
	case outer.Family == Float:
		return inner.Family == Integer && inner.Bytes > 0 && inner.Bytes < outer.Bytes
	case inner.Family == Float:
		return false
	case outer.Family == Integer:
		return inner.HasPrecision && inner.Scale == 0 && wholeDigits(outer) > wholeDigits(inner)
	}
	return !outer.HasPrecision || wholeDigits(outer) >= wholeDigits(inner) && outer.Scale >= inner.Scale
}

func wholeDigits(t Type) int {
	if t.Family == Integer {
		_, most := t.Range()
		return len(strconv.FormatUint(most, 10))
	}
	if !t.HasPrecision {
		return math.MaxInt
	}
	return t.Precision - t.Scale
}

// Fits reports whether a loose type, which a diagram or another dialect gives, may stand for an exact one.
// It is false only where the two contradict each other: in the kind of value, or in a size that both state.
func Fits(loose, exact Type) bool {
	if loose.Family == Unknown || exact.Family == Unknown || loose.Name == exact.Name && loose.arguments() == "" {
		return true
	}
	if loose.Array > 0 && exact.Array == 0 {
		// Without arrays, a database keeps a list as text.
		return exact.Family == JSON || exact.Family == String || exact.Family == Binary || exact.Family == Set
	}
	if exact.Array > 0 && loose.Family == JSON {
		return true
	}
	if loose.Family != exact.Family {
		return standsFor(loose, exact)
	}
	switch loose.Family {
	case String, Binary, Bits:
		return exact.Dialect == model.SQLite && exact.Length == 0 || !loose.Max && loose.Length == 0 ||
			exact.Dialect == "" && !exact.Max && exact.Length == 0 || loose.Capacity() == exact.Capacity()
	case Decimal:
		return !loose.HasPrecision || !exact.HasPrecision || loose.Precision == exact.Precision && loose.Scale == exact.Scale
	case Integer:
		return isAnyInteger(loose) || isAnyInteger(exact) || loose.Bytes == exact.Bytes
	}
	return true
}

// isAnyInteger reports whether the type says "a whole number" and no more, as "int" does in a diagram.
func isAnyInteger(t Type) bool {
	return t.Dialect == model.SQLite || t.Bytes == 0 || t.Dialect == "" && (t.Name == "int" || t.Name == "serial")
}

// standsFor lists the kinds of value that people name by, or databases store in, another family.
func standsFor(loose, exact Type) bool {
	is := func(families ...Family) bool { return slices.Contains(families, exact.Family) }
	if exact.Dialect == model.SQLite && is(String) && loose.Family != Integer && loose.Family != Boolean {
		return true
	}
	if exact.Dialect == model.SQLite && is(Decimal) && !exact.HasPrecision && loose.Family != String {
		return true // "numeric" is the affinity of flags and dates too
	}
	switch loose.Family {
	case String:
		const uuidLength = 32
		return is(Enum, Set, JSON, XML) || is(UUID) && (loose.Length == 0 || loose.Length >= uuidLength) ||
			is(Interval, Spatial) && loose.Length == 0
	case Integer:
		return is(Enum) || is(Boolean) && (loose.Bytes == 1 || exact.Name == "tinyint") || is(Decimal) && exact.HasPrecision && exact.Scale == 0
	case Decimal:
		return !loose.HasPrecision && is(Float) || loose.Name == "number" && exact.IsNumeric()
	case Float:
		return is(Decimal)
	case Boolean:
		return is(Bits) || is(Integer) && (exact.Bytes == 1 || exact.Dialect == model.SQLite)
	case Date:
		return is(DateTime)
	case Time:
		return is(Interval) || loose.Name == "time" && is(DateTime)
	case DateTime:
		return is(Date) && loose.Dialect == "" || is(RowVersion) && loose.Name == "timestamp" || is(Integer) && exact.Dialect == model.SQLite
	case Interval:
		return is(Time, Integer)
	case UUID:
		return is(String, Binary)
	case JSON, XML, Set:
		return is(String)
	case Enum:
		return is(String, Integer)
	case Binary:
		return is(RowVersion, Spatial, Bits, UUID)
	case RowVersion, Spatial:
		return is(Binary)
	}
	return false
}
