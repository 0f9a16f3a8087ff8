package states

import (
	"cmp"
	"slices"
)

// The states that are none of the enum's.
const (
	unborn  = -2 // the object is being made, so that setting its status is no transition
	foreign = -3 // the variable is not known to hold the entity
)

// world is one case that a walk follows: the object's state, and the target that the caller passed, or -1.
type world struct{ state, target int }

// guard is a condition on the way that the state alone does not decide.
type guard struct {
	text string
	// isOpaque is set if it reads the state in a way that could not be followed.
	isOpaque bool
}

// flow is the cases that reach a point in the code. With none, the point is dead.
type flow struct {
	worlds []world
	guards []guard
}

func (f flow) join(other flow) flow {
	if len(f.worlds) == 0 {
		return other
	}
	if len(other.worlds) == 0 {
		return f
	}
	shared := 0
	for shared < min(len(f.guards), len(other.guards)) && f.guards[shared] == other.guards[shared] {
		shared++
	}
	return flow{distinct(slices.Concat(f.worlds, other.worlds)), f.guards[:shared:shared]}
}

// in is the flow with the object in each of the states.
func (f flow) in(states ...int) flow {
	var worlds []world
	for _, known := range f.worlds {
		for _, state := range states {
			worlds = append(worlds, world{state, known.target})
		}
	}
	return flow{distinct(worlds), f.guards}
}

func distinct(worlds []world) []world {
	slices.SortFunc(worlds, func(a, b world) int { return cmp.Or(a.state-b.state, a.target-b.target) })
	return slices.Compact(worlds)
}

func (m *machine) all() []int {
	states := make([]int, len(m.Items))
	for i := range states {
		states[i] = i
	}
	return states
}

// worlds is every state, and with each of them every target if asked.
func (m *machine) worlds(withTargets bool) []world {
	start := flow{worlds: []world{{target: -1}}}
	if withTargets {
		start.worlds = nil
		for target := range m.Items {
			start.worlds = append(start.worlds, world{target: target})
		}
	}
	return start.in(m.all()...).worlds
}
