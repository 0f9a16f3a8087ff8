package seed

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"erkb/model"
	"erkb/model/eval"
	"erkb/model/sqltype"
)

// After this many draws of one row, values stop looking usual and spread over all that the column allows.
const usualAttempts = 8

func year(number int) float64 { return float64(time.Date(number, 1, 1, 0, 0, 0, 0, time.UTC).Unix()) }

// NameWords splits "UnitPrice" and "unit_price" into "unit" and "price".
func NameWords(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

// usualRange is where the numbers or times of a column with this name tend to lie.
func (c *Column) usualRange(rows int) [2]float64 {
	words := NameWords(c.Name)
	has := func(wanted ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
	}
	switch family := c.ValueType.Family; {
	case family == sqltype.Time:
		return [2]float64{8 * 60 * 60, 18 * 60 * 60}
	case c.kind == eval.Time && has("birth", "birthday", "birthdate", "born", "dob"):
		return [2]float64{year(1955), year(2004)}
	case c.kind == eval.Time:
		return [2]float64{year(2022), year(2025) - 2*eval.Day}
	case c.kind == eval.Span:
		return [2]float64{60, 6 * 60 * 60}
	case has("id"):
		return [2]float64{1, float64(max(rows, 1))}
	case has("year"):
		return [2]float64{1990, 2024}
	case has("age"):
		return [2]float64{18, 80}
	case has("month"):
		return [2]float64{1, 12}
	case has("rating", "stars", "priority", "level", "version"):
		return [2]float64{1, 5}
	case has("quantity", "qty", "count", "day", "days", "hours"):
		return [2]float64{1, 20}
	case has("latitude", "lat"):
		return [2]float64{-60, 70}
	case has("longitude", "lon", "lng"):
		return [2]float64{-179, 179}
	case c.kind == eval.Float && has("price", "amount", "total", "cost", "balance", "fee", "salary", "subtotal"):
		return [2]float64{5, 500}
	default:
		return [2]float64{1, 100}
	}
}

// draw makes a value that is not NULL. isKnown is false for a type of which erkb can make none.
func (c *Column) draw(t *Table) (value eval.Value, isKnown bool) {
	if c.ValueType.Array == 0 {
		return c.drawElement(t)
	}
	element := Column{Column: c.Column, ValueType: c.ValueType, choices: c.choices, words: c.words, isUnique: c.isUnique}
	element.ValueType.Array = 0
	element.kind = eval.KindOf(element.ValueType)
	element.setBounds()
	element.usual = element.usualRange(t.Count)
	items := make([]string, 1+t.random.IntN(3))
	for i := range items {
		value, isKnown = element.drawElement(t)
		items[i] = value.String()
	}
	text, _ := json.Marshal(items)
	return eval.OfText(string(text)), isKnown
}

func (c *Column) drawElement(t *Table) (eval.Value, bool) {
	switch {
	case len(c.choices) > 0 && c.isUnique && t.attempt < usualAttempts:
		return c.choices[t.made%len(c.choices)], true
	case len(c.choices) > 0:
		return c.choices[t.random.IntN(len(c.choices))], true
	case c.kind == eval.Bytes:
		bytes := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, t.random.Uint64()), t.random.Uint64())
		return eval.Value{Kind: eval.Bytes, Text: string(bytes[:min(len(bytes), c.ValueType.Capacity())])}, true
	case c.kind != eval.Text:
		return c.at(c.drawNumber(t)), true
	}
	if text, isSpecial := specialText(c.ValueType, t.made+t.attempt*t.Count+1, t.random.Uint64); isSpecial {
		return eval.OfText(text), true
	}
	return eval.OfText(c.drawText(t)), c.isDrawable()
}

// isDrawable is false for a type that a database defines and that may refuse plain text.
func (c *Column) isDrawable() bool {
	_, isSpecial := specialText(c.ValueType, 1, func() uint64 { return 0 })
	takesAnything := c.ValueType.Dialect == "" || c.ValueType.Dialect == model.SQLite || c.ValueType.Name == "" || c.ValueType.Name == "sql_variant"
	return c.ValueType.Family != sqltype.Unknown && c.ValueType.Family != sqltype.Spatial || isSpecial || takesAnything
}

func (c *Column) drawNumber(t *Table) float64 {
	low, high := max(c.low, c.usual[0]), min(c.high, c.usual[1])
	if low > high {
		width := c.usual[1] - c.usual[0]
		if low, high = c.low, min(c.high, c.low+width); c.high < c.usual[0] {
			low, high = max(c.low, c.high-width), c.high
		}
	}
	if c.kind == eval.Bool || c.isConstrained && t.attempt >= usualAttempts && t.attempt%2 == 0 {
		reach := c.step * float64(t.Count+t.attempt) * 4
		low, high = max(c.low, low-reach), min(c.high, high+reach)
		if c.usual[0] > 0 && c.kind != eval.Time && high > 0 && t.attempt < maxAttempts/2 {
			low = max(low, 0)
		}
	} else if next, fits := c.counted(t); fits && c.isUnique && t.attempt < usualAttempts {
		return next
	}
	// Whole cents and whole minutes look like real data.
	grain, coarse := c.step, 0.01
	if c.kind >= eval.Time {
		coarse = 60
	}
	if t.attempt < usualAttempts && high-low > 10*coarse {
		grain = max(grain, coarse)
	}
	return low + grain*float64(t.random.Int64N(max(int64(math.Round((high-low)/grain*1e3)/1e3), 0)+1))
}

// counted numbers the rows of a unique column, from as near its usual start as leaves room for them all.
func (c *Column) counted(t *Table) (number float64, fits bool) {
	start, stride := 1.0, max(c.step, 1)
	if c.kind == eval.Time {
		start = min(c.usual[0], c.usual[1]-stride*float64(t.Count))
	}
	if c.Identity != nil {
		seed, seedErr := strconv.ParseFloat(c.Identity.Seed, 64)
		increment, incrementErr := strconv.ParseFloat(c.Identity.Increment, 64)
		if last := seed + increment*float64(t.Count); seedErr == nil && incrementErr == nil && min(seed, last) >= c.low && max(seed, last) <= c.high {
			return seed + increment*float64(t.made), true
		}
	}
	start = max(min(start, c.high-stride*float64(t.Count-1)), c.low)
	number = start + stride*float64(t.made)
	return number, number <= c.high
}

// drawText adds the row's number to a text that was already taken, or that has no room to differ otherwise.
func (c *Column) drawText(t *Table) string {
	const shortCode = 5
	room, number := c.ValueType.Capacity(), t.made+t.Count*(t.attempt/usualAttempts)
	text, suffix := c.words(), ""
	if room <= shortCode && len(text) > room || c.ValueType.Fixed && len(text) != room {
		text = strings.ToUpper(t.letters(min(room, 64)))
	}
	if t.attempt > 0 && (c.isUnique || c.isConstrained && t.attempt >= usualAttempts) {
		if suffix = strconv.Itoa(number + 1); len(suffix) >= room {
			suffix = strings.ToUpper(strconv.FormatInt(int64(number), 36))
		}
	}
	if at := strings.IndexByte(text, '@'); at >= 0 && len(text)-at+len(suffix) < room {
		text, suffix = text[:at], suffix+text[at:]
	}
	suffix = suffix[max(0, len(suffix)-room):]
	return strings.TrimRight(strings.ToValidUTF8(text[:min(len(text), room-len(suffix))], ""), " ") + suffix
}

// specialText makes the nth value of a type that is written as text in a form of its own. Ranges never overlap.
func specialText(value sqltype.Type, n int, random func() uint64) (text string, isSpecial bool) {
	day := func(offset int) string {
		return time.Date(2020, 1, n+offset, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	}
	switch value.Name {
	case "hierarchyid":
		return fmt.Sprintf("/%d/", n), true
	case "inet", "cidr":
		return fmt.Sprintf("10.%d.%d.%d", byte(n>>16), byte(n>>8), byte(n)), true
	case "macaddr", "macaddr8":
		return fmt.Sprintf("02:00:00:%02x:%02x:%02x", byte(n>>16), byte(n>>8), byte(n)), true
	case "tsvector", "tsquery", "ltree", "name":
		return fmt.Sprint("word", n), true
	case "hstore":
		return fmt.Sprintf("item=>%d", n), true
	case "int4range", "int8range", "numrange":
		return fmt.Sprintf("[%d,%d)", n, n+1), true
	case "daterange", "tsrange", "tstzrange":
		return fmt.Sprintf("[%s,%s)", day(0), day(1)), true
	case "vector", "halfvec":
		size, _ := strconv.Atoi(value.Arguments)
		return fmt.Sprintf("[%d%s]", n, strings.Repeat(",0", min(max(size, 1), 1<<14)-1)), true
	case "point", "geometry", "geography":
		if value.Name == "point" && value.Dialect == model.Postgres {
			return fmt.Sprintf("(%d,%d)", n%80, n/80%80), true
		}
		return fmt.Sprintf("POINT(%d %d)", n%80, n/80%80), value.Arguments == "" || strings.HasPrefix(value.Arguments, "point")
	}
	switch value.Family {
	case sqltype.UUID:
		high, low := random(), random()
		return fmt.Sprintf("%08x-%04x-4%03x-%04x-%012x", high>>32, high>>16&0xffff, high&0xfff, low>>48&0x3fff|0x8000, low&(1<<48-1)), true
	case sqltype.JSON:
		return fmt.Sprintf(`{"item": %d}`, n), true
	case sqltype.XML:
		return fmt.Sprintf("<item>%d</item>", n), true
	case sqltype.Bits:
		bits := fmt.Sprintf("%0*b", max(value.Length, 1), n)
		return bits[len(bits)-max(value.Length, 1):], true
	}
	return "", false
}

func (t *Table) letters(count int) string {
	letters := make([]byte, count)
	for i := range letters {
		letters[i] = byte('a' + t.random.IntN(26))
	}
	return string(letters)
}
