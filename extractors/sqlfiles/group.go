package sqlfiles

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"erkb/model"
)

// group sorts scripts into sets: first within each home and dialect, then across homes.
func group(scripts []*script) []*set {
	type key struct {
		home    string
		dialect model.Dialect
	}
	var keys []key
	byHome := map[key][]*script{}
	for _, s := range scripts {
		k := key{s.home, s.dialect}
		if byHome[k] == nil {
			keys = append(keys, k)
		}
		byHome[k] = append(byHome[k], s)
	}
	var sets []*set
	for _, k := range keys {
		sets = append(sets, groupHome(byHome[k])...)
	}
	sets = joinHomes(sets)
	named := map[string]bool{}
	for _, s := range sets {
		if home := s.commonHome(); len(s.scripts) > 1 && !named[home] && s.unused == "" {
			s.path, named[home] = home, true
		}
	}
	return sets
}

func (s *set) commonHome() string {
	home := s.home
	for _, member := range s.scripts {
		for home != "." && len(member.Creates) > 0 && nearness(home, member.home) < nearness(home, home) {
			home = path.Dir(home)
		}
	}
	return home
}

func groupHome(scripts []*script) []*set {
	var steps, creators, others []*script
	var sets, unused []*set
	for _, s := range scripts {
		switch {
		case s.isStep:
			steps = append(steps, s)
		case s.OnlyDrops && len(s.program.Diagnostics) == 0 && (len(s.Removes) > 0 || clearsByName(s.path)):
			unused = append(unused, teardown(s))
		case len(s.Creates) > 0:
			creators = append(creators, s)
		default:
			others = append(others, s)
		}
	}
	if steps != nil {
		current, passed := history(steps)
		sets, unused = append(sets, current), append(unused, passed...)
	}
	slices.SortStableFunc(creators, func(a, b *script) int { return len(b.Creates) - len(a.Creates) })
	for _, s := range creators {
		at := slices.IndexFunc(sets, func(candidate *set) bool { return !candidate.rivals(s) })
		if at < 0 {
			at, sets = len(sets), append(sets, newSet(s))
		}
		sets[at].add(s)
	}
	for _, s := range others {
		if sets == nil {
			sets = append(sets, newSet(s))
		}
		slices.MaxFunc(sets, func(a, b *set) int { return a.shared(s.Needs) - b.shared(s.Needs) }).add(s)
	}
	return append(sets, unused...)
}

func clearsByName(file string) bool {
	return slices.ContainsFunc([]string{"drop", "delete", "clean", "clear", "reset", "destroy"}, func(verb string) bool {
		return strings.Contains(strings.ToLower(path.Base(file)), verb)
	})
}

// teardown reports a script that only clears a schema away.
func teardown(s *script) *set {
	report := newSet(s)
	report.unused = "it only drops objects"
	return report
}

// history puts steps in order. Those before one that starts afresh are passed over.
func history(steps []*script) (current *set, passed []*set) {
	sortSteps(steps)
	current = newSet(steps[0])
	for len(steps) > 0 {
		count, version := 1, steps[0].ladder()[0].name
		for count < len(steps) && steps[count].ladder()[0].name == version {
			count++
		}
		release := steps[:count]
		steps = steps[count:]
		if last := release[0]; len(steps) == 0 && count == 1 && last.OnlyDrops && len(current.tables) > 0 && current.shared(last.Removes) == len(current.tables) {
			return current, append(passed, teardown(last))
		}
		if current.restartsAt(release) {
			current.unused = "its tables are defined anew by " + release[0].path
			passed, current = append(passed, current), newSet(release[0])
		}
		for _, step := range release {
			current.add(step)
		}
	}
	return current, passed
}

// joinHomes gives a set that is only a part of a schema to the set that has the rest.
func joinHomes(sets []*set) []*set {
	holders := map[string][]*set{}
	for _, s := range sets {
		for table := range s.tables {
			if s.unused == "" {
				holders[table] = append(holders[table], s)
			}
		}
	}
	joinedTo := map[*set]*set{}
	for _, part := range sets {
		if part.unused != "" {
			continue
		}
		needs, references := part.wants()
		var candidates []*set
		for _, table := range slices.Concat(needs, references) {
			candidates = append(candidates, holders[table]...)
		}
		if len(needs) == 0 && len(candidates) == 0 {
			candidates = part.neighbours(sets)
		}
		whole := part.nearest(candidates, joinedTo)
		switch {
		case whole == nil:
		case whole.takesIn(part, needs):
			joinedTo[part] = whole
			for _, member := range part.scripts {
				whole.add(member)
			}
		case part.isHistory && whole.shared(needs) > 0:
			part.unused = "it upgrades older versions of the schema in " + whole.path
		}
	}
	return slices.DeleteFunc(sets, func(s *set) bool { return joinedTo[s] != nil })
}

// takesIn reports whether a set is a part of this one: it repeats no table, or it is loose scripts that change far
// more tables than they repeat.
func (s *set) takesIn(part *set, needs []string) bool {
	repeated := s.shared(slices.Collect(maps.Keys(part.tables)))
	return repeated == 0 || !part.isHistory && 4*repeated < s.shared(slices.Compact(slices.Sorted(slices.Values(needs))))
}

// neighbours lists the sets that a set belongs with although it names none of their tables: any, for one of
// views and routines alone, and else those in the same folder of one database.
func (s *set) neighbours(sets []*set) []*set {
	folder := databaseFolder(s.home)
	if len(s.had) > 0 && (folder == "" || s.isHistory) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(sets), func(other *set) bool {
		isElsewhere := other.isHistory || other.home == s.home || databaseFolder(other.home) != folder
		return other.unused != "" || len(other.tables) == 0 || len(s.had) > 0 && isElsewhere
	})
}

func (s *set) nearest(candidates []*set, joinedTo map[*set]*set) (best *set) {
	for _, candidate := range candidates {
		for joinedTo[candidate] != nil {
			candidate = joinedTo[candidate]
		}
		if candidate == s || candidate.dialect != s.dialect || candidate.unused != "" {
			continue
		}
		if best == nil || cmp.Or(nearness(s.home, candidate.home)-nearness(s.home, best.home), len(candidate.tables)-len(best.tables)) > 0 {
			best = candidate
		}
	}
	return best
}
