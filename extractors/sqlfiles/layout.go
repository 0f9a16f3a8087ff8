package sqlfiles

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune(" ._-()", r) })
}

// isUndo reports whether a file takes a migration back.
func isUndo(file string) bool {
	name := strings.ToLower(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	if len(name) > 1 && name[0] == 'u' && isDigit(name[1]) && strings.Contains(name, "__") {
		return true
	}
	undoes := func(word string) bool {
		return slices.Contains([]string{"down", "undo", "rollback", "rollbacks", "revert", "downgrade", "downgrades", "uninstall", "teardown"}, word)
	}
	if slices.ContainsFunc(strings.Split(name, ".")[1:], undoes) {
		return true
	}
	// In 007_revert_price_change.sql and V3__scale_down.sql the word describes a step forward.
	if words := wordsOf(name); len(words) > 0 {
		last := words[len(words)-1]
		isSuffix := len(words) <= 2 || last != "down" && last != "revert"
		if undoes(last) && isSuffix && !isFlyway(name) || undoes(words[0]) && (words[0] != "down" || len(words) > 1 && isDigit(words[1][0])) {
			return true
		}
	}
	return slices.ContainsFunc(strings.Split(strings.ToLower(path.Dir(file)), "/"), func(folder string) bool {
		folder = strings.Trim(strings.TrimSuffix(folder, "scripts"), " _-0123456789")
		return undoes(folder)
	})
}

// IsStep reports whether a file is a step of a migration, by the version in its name or its folder's.
func IsStep(file string) bool {
	_, isStep := homeOf(file)
	return isStep || isUndo(file)
}

// homeOf finds the folder that stands for a file's set: the one above its versions and its folders by kind of object.
func homeOf(file string) (home string, isStep bool) {
	home = climb(path.Dir(file))
	parts := strings.Split(file, "/")
	for i := 0; i+2 < len(parts); i++ {
		if holdsMigrations(parts[i]) && versionOf(parts[i+1]) != nil {
			home = climb(path.Join(parts[:i+1]...))
			break
		}
	}
	below := strings.Split(strings.TrimPrefix(file, home+"/"), "/")
	return home, slices.ContainsFunc(below, func(part string) bool { return versionOf(part) != nil })
}

func climb(folder string) string {
	for folder != "." && (versionOf(path.Base(folder)) != nil || holdsOneKind(path.Base(folder))) {
		folder = path.Dir(folder)
	}
	return folder
}

func holdsMigrations(folder string) bool {
	return slices.ContainsFunc([]string{"migrat", "upgrade", "update", "patch", "changelog", "release", "version"}, func(stem string) bool {
		return strings.Contains(strings.ToLower(folder), stem)
	})
}

func holdsOneKind(folder string) bool {
	switch strings.TrimSuffix(strings.Join(wordsOf(folder), ""), "s") {
	case "table", "view", "storedprocedure", "procedure", "proc", "sproc", "storedproc", "function", "trigger", "indexe", "index", "constraint",
		"key", "foreignkey", "primarykey", "type", "userdefinedtype", "userdefinedtabletype", "sequence", "synonym", "security", "programmability",
		"enum", "dbo", "public", "up", "repeatable", "schemaobject", "runafterotheranytimescript":
		return true
	}
	return false
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isFlyway(name string) bool {
	return len(name) > 1 && (name[0]|0x20 == 'v' || name[0]|0x20 == 'b') && isDigit(name[1]) && strings.Contains(name, "__")
}

// versionOf gives the numbers that start a name, as in 0001_init, V1.10__x, Script0002 and upgrade-v3, or nil.
func versionOf(name string) []string {
	at := strings.IndexAny(name, "0123456789")
	if at < 0 {
		return nil
	}
	switch strings.TrimSuffix(strings.Join(wordsOf(name[:at]), ""), "v") {
	case "", "b", "m", "r", "rel", "script", "migration", "migrate", "update", "upgrade", "patch", "step", "release", "version",
		"ver", "change", "changelog", "schema", "sprint":
	default:
		// In UpdateSQL_1.3_To_1.4 the numbers are a version; in UpdateTop10 they are not.
		if numbers := numbersAt(name, at); holdsMigrations(name[:at]) && len(numbers) > 1 {
			return numbers
		}
		return nil
	}
	return numbersAt(name, at)
}

func numbersAt(name string, at int) []string {
	var numbers []string
	for {
		end := at
		for end < len(name) && isDigit(name[end]) {
			end++
		}
		numbers = append(numbers, strings.TrimLeft(name[at:end], "0"))
		if end+1 >= len(name) || !strings.ContainsRune("._-", rune(name[end])) || !isDigit(name[end+1]) {
			return numbers
		}
		at = end + 1
	}
}

// numberSeries makes steps of files whose names share a prefix of their own and differ in a padded or dotted
// number, as Shop_001_init.sql and Shop_002_orders.sql do, or db-1.9.sql and db-1.10.sql.
func numberSeries(scripts []*script) {
	type member struct {
		*script
		numbers []string
	}
	series := map[string][]member{}
	for _, s := range scripts {
		folder, name := path.Split(s.path)
		if at := strings.IndexAny(name, "0123456789"); at > 0 && versionOf(name) == nil {
			if numbers, prefix := numbersAt(name, at), folder+strings.ToLower(name[:at]); name[at] == '0' || len(numbers) > 1 {
				series[prefix] = append(series[prefix], member{s, numbers})
			}
		}
	}
	for _, members := range series {
		if slices.Equal(members[0].numbers, members[len(members)-1].numbers) {
			continue
		}
		for _, m := range members {
			m.isStep, m.number = true, m.numbers
		}
	}
}

// rung is one part of a step's path, ready for comparing.
type rung struct {
	version []string
	// isLate is set for a file without a version that creates no table, and so follows those that do.
	isLate bool
	name   string
}

// ladder is a step's place in its history. Flyway orders by version alone, whatever the folder.
func (s *script) ladder() []rung {
	parts := strings.Split(strings.TrimPrefix(s.path, s.home+"/"), "/")
	if isFlyway(path.Base(s.path)) {
		parts = parts[len(parts)-1:]
	}
	var rungs []rung
	for i, part := range parts {
		step := rung{version: versionOf(part), name: strings.ToLower(part)}
		if i == len(parts)-1 && s.number != nil {
			step.version = s.number
		}
		if step.version == nil {
			step.isLate = len(s.Creates) == 0
		}
		if step.version != nil || i == len(parts)-1 {
			rungs = append(rungs, step)
		}
	}
	return rungs
}

func compareRungs(a, b rung) int {
	byVersion := slices.CompareFunc(a.version, b.version, func(x, y string) int { return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(x, y)) })
	switch {
	case a.isLate == b.isLate:
		return cmp.Or(byVersion, strings.Compare(a.name, b.name))
	case a.isLate:
		return 1
	}
	return -1
}

func sortSteps(steps []*script) {
	ladders := make(map[*script][]rung, len(steps))
	for _, step := range steps {
		ladders[step] = step.ladder()
	}
	slices.SortStableFunc(steps, func(a, b *script) int { return slices.CompareFunc(ladders[a], ladders[b], compareRungs) })
}

// databaseFolder is a home, or the folder around it, if its name says that it holds one database.
func databaseFolder(home string) string {
	for _, folder := range []string{home, path.Dir(home)} {
		if slices.Contains([]string{"db", "database", "sql", "schema", "ddl"}, strings.ToLower(path.Base(folder))) {
			return folder
		}
	}
	return ""
}

// nearness counts the leading folders that two paths share.
func nearness(a, b string) int {
	a, b = a+"/", b+"/"
	shared := 0
	for i := 0; i < len(a) && i < len(b) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			shared++
		}
	}
	return shared
}
