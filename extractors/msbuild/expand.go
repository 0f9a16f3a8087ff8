package msbuild

import (
	"cmp"
	"path"
	"strconv"
	"strings"
)

const (
	// maxValueLength stops properties that double themselves.
	maxValueLength = 1 << 16
	// maxNesting bounds property functions inside property functions, and parentheses in a condition.
	maxNesting = 32
	// unknown stands for the result of a property function that is not evaluated.
	unknown = "$(?)"
)

// expand replaces each $(…) in a text that stands in a file.
func (e *evaluation) expand(text, file string) string { return e.expandAt(text, file, 0) }

func (e *evaluation) expandAt(text, file string, depth int) string {
	if !strings.Contains(text, "$(") {
		return text
	}
	if depth > maxNesting {
		return unknown
	}
	var expanded strings.Builder
	for expanded.Len() <= maxValueLength {
		start := strings.Index(text, "$(")
		if start < 0 {
			break
		}
		end := closing(text, start+1)
		if end < 0 {
			break
		}
		expanded.WriteString(text[:start])
		expanded.WriteString(e.value(strings.TrimSpace(text[start+2:end]), file, depth+1))
		text = text[end+1:]
	}
	return expanded.String() + text
}

// closing finds the parenthesis that closes the one at open, or -1.
func closing(text string, open int) int {
	depth := 0
	for i := open; i < len(text); i++ {
		switch text[i] {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// value evaluates what is inside $(…): a name or a static call, then any methods of String.
func (e *evaluation) value(expression, file string, depth int) string {
	var value string
	if _, call, isStatic := strings.Cut(expression, "]::"); isStatic && expression[0] == '[' {
		name, arguments, rest := e.call(call, file, depth)
		value, expression = e.static(name, arguments, file), strings.TrimPrefix(rest, ".")
	} else {
		var name string
		name, expression, _ = strings.Cut(expression, ".")
		value = e.property(name, file)
	}
	for expression != "" && value != unknown && len(value) <= maxValueLength {
		name, arguments, rest := e.call(expression, file, depth)
		value, expression = stringMethod(value, name, arguments), strings.TrimPrefix(rest, ".")
	}
	return value
}

// call splits Name(a, 'b')rest. There are always at least two arguments, so that callers need not count.
func (e *evaluation) call(text, file string, depth int) (name string, arguments []string, rest string) {
	open := strings.IndexByte(text, '(')
	end := closing(text, max(open, 0))
	if open < 0 || end < 0 {
		return "", []string{"", ""}, ""
	}
	for start, i := open+1, open+1; i <= end; i++ {
		if text[i] == '(' {
			i = closing(text, i)
		} else if text[i] == ',' || i == end {
			arguments = append(arguments, e.expandAt(strings.Trim(strings.TrimSpace(text[start:i]), "'\"`"), file, depth))
			start = i + 1
		}
	}
	for len(arguments) < 2 {
		arguments = append(arguments, "")
	}
	return strings.ToLower(text[:open]), arguments, text[end+1:]
}

func (e *evaluation) property(name, file string) string {
	name = strings.ToLower(name)
	if part, reserved := strings.CutPrefix(name, "msbuildthisfile"); reserved {
		if part == "directory" {
			return path.Join(root, path.Dir(file)) + "/"
		}
		return pathPart(file, part)
	}
	if part, reserved := strings.CutPrefix(name, "msbuildproject"); reserved {
		return pathPart(e.project, part)
	}
	return e.properties[name]
}

func pathPart(file, part string) string {
	switch part {
	case "", "file":
		return path.Base(file)
	case "name":
		return strings.TrimSuffix(path.Base(file), path.Ext(file))
	case "extension":
		return path.Ext(file)
	case "directory":
		return path.Join(root, path.Dir(file))
	case "fullpath":
		return path.Join(root, file)
	default:
		return ""
	}
}

func (e *evaluation) static(name string, arguments []string, file string) string {
	above := func(folder, name string) string {
		start, err := join(path.Dir(file), folder)
		if err != nil {
			return ""
		}
		return e.workspace.above(start, name)
	}
	switch name {
	case "getpathoffileabove":
		if found := above(arguments[1], arguments[0]); found != "" {
			return path.Join(root, found)
		}
		return ""
	case "getdirectorynameoffileabove":
		if found := above(arguments[0], arguments[1]); found != "" {
			return path.Join(root, path.Dir(found))
		}
		return ""
	case "combine", "normalizepath", "getfullpath":
		return path.Join(arguments...)
	case "normalizedirectory", "ensuretrailingslash":
		return path.Join(arguments...) + "/"
	case "valueordefault":
		return cmp.Or(arguments[0], arguments[1])
	case "isnullorempty", "isnullorwhitespace":
		return strconv.FormatBool(arguments[0] == "")
	default:
		return unknown
	}
}

func stringMethod(value, name string, arguments []string) string {
	switch name {
	case "contains":
		return strconv.FormatBool(strings.Contains(value, arguments[0]))
	case "startswith":
		return strconv.FormatBool(strings.HasPrefix(value, arguments[0]))
	case "endswith":
		return strconv.FormatBool(strings.HasSuffix(value, arguments[0]))
	case "equals":
		return strconv.FormatBool(value == arguments[0])
	case "replace":
		if arguments[0] == "" || strings.Count(value, arguments[0])*len(arguments[1]) > maxValueLength {
			return unknown
		}
		return strings.ReplaceAll(value, arguments[0], arguments[1])
	case "tolower", "tolowerinvariant":
		return strings.ToLower(value)
	case "toupper", "toupperinvariant":
		return strings.ToUpper(value)
	case "trim":
		return strings.Trim(value, cmp.Or(arguments[0], " \t\n"))
	case "trimend":
		return strings.TrimRight(value, cmp.Or(arguments[0], " \t\n"))
	default:
		return unknown
	}
}

// unescape decodes %XX, and leaves any other % alone.
func unescape(text string) string {
	if !strings.Contains(text, "%") {
		return text
	}
	var decoded strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '%' && i+2 < len(text) {
			if code, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				decoded.WriteRune(rune(code))
				i += 2
				continue
			}
		}
		decoded.WriteByte(text[i])
	}
	return decoded.String()
}
