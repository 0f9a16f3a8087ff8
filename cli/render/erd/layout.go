package erd

import (
	"cmp"
	"math"
	"slices"
)

// frame is where a table is drawn.
type frame struct{ x, y, width, height int }

// The gaps between tables.
const (
	gapAcross = 120
	gapDown   = 40
)

// arrange places frames, which come with their sizes and are indexed by table number. Each group of
// connected tables is laid out in columns, parents to the left, and the groups are packed in rows.
func arrange(s *sheet, frames []frame) grid {
	laid := grid{stripOf: make([]int, len(frames)), trackOf: make([]int, len(frames))}
	neighbours := make([][]int, len(frames))
	for _, l := range s.links {
		neighbours[l.child.number] = append(neighbours[l.child.number], l.parent.number)
		neighbours[l.parent.number] = append(neighbours[l.parent.number], l.child.number)
	}
	all := groups(neighbours)
	slices.SortStableFunc(all, func(a, b []int) int { return len(b) - len(a) })
	depths := depthsOf(s)
	pageWidth := 3 * side(frames, slices.Concat(all...)) / 2
	x, y, rowHeight := gapDown, gapDown, 0
	for _, group := range all {
		columns := columnsOf(group, depths, frames)
		width, height := arrangeGroup(columns, neighbours, frames)
		pageWidth = max(pageWidth, width)
		if x > gapDown && x+width > pageWidth {
			x, y, rowHeight = gapDown, y+rowHeight+2*gapDown, 0
		}
		for _, column := range columns {
			placed := strip{ceiling: y - gapDown/2}
			for i, number := range column {
				f := &frames[number]
				f.x, f.y = f.x+x, f.y+y
				laid.stripOf[number], laid.trackOf[number] = len(laid.strips), len(column)-i+3*len(laid.strips)
				placed.frames, placed.right = append(placed.frames, f), max(placed.right, f.x+f.width)
			}
			laid.strips = append(laid.strips, placed)
		}
		x, rowHeight = x+width, max(rowHeight, height)
	}
	return laid
}

// side is that of a square with room for the tables.
func side(frames []frame, numbers []int) int {
	area := 0
	for _, number := range numbers {
		area += (frames[number].width + gapAcross) * (frames[number].height + gapDown)
	}
	return int(math.Sqrt(float64(area)))
}

func groups(neighbours [][]int) (all [][]int) {
	seen := make([]bool, len(neighbours))
	for first := range neighbours {
		if seen[first] {
			continue
		}
		group := []int{first}
		seen[first] = true
		for i := 0; i < len(group); i++ {
			for _, next := range neighbours[group[i]] {
				if !seen[next] {
					seen[next], group = true, append(group, next)
				}
			}
		}
		all = append(all, group)
	}
	return all
}

// depthsOf puts each table one step after its deepest parent, and then each table that has no parent
// just before its first child. A link that closes a ring is ignored.
func depthsOf(s *sheet) []int {
	depths, visited := make([]int, len(s.tables)), make([]bool, len(s.tables))
	var visit func(t *table) int
	visit = func(t *table) int {
		if !visited[t.number] {
			visited[t.number] = true
			depth := 0
			for _, l := range t.outgoing {
				depth = max(depth, visit(l.parent))
			}
			depths[t.number] = depth + 1
		}
		return depths[t.number]
	}
	for _, t := range s.tables {
		visit(t)
	}
	firstChild := map[int]int{}
	for _, l := range s.links {
		if parent, depth := l.parent.number, depths[l.child.number]; depths[parent] == 1 && depth > 1 {
			firstChild[parent] = min(cmp.Or(firstChild[parent], depth), depth)
		}
	}
	for parent, depth := range firstChild {
		depths[parent] = depth - 1
	}
	return depths
}

// arrangeGroup sweeps over the columns a few times, moving each table towards the height of its neighbours.
func arrangeGroup(columns, neighbours [][]int, frames []frame) (width, height int) {
	wanted := map[int]int{}
	const sweeps = 6
	for range sweeps {
		for _, column := range columns {
			for _, number := range column {
				sum := 0
				for _, other := range neighbours[number] {
					sum += frames[other].y + frames[other].height/2
				}
				wanted[number] = sum / max(1, len(neighbours[number]))
			}
			slices.SortStableFunc(column, func(a, b int) int { return wanted[a] - wanted[b] })
			stack(column, frames)
		}
	}
	top, bottom := 0, 0
	for _, column := range columns {
		last := frames[column[len(column)-1]]
		top, bottom = min(top, frames[column[0]].y), max(bottom, last.y+last.height)
	}
	for _, column := range columns {
		widest := 0
		for _, number := range column {
			frames[number].x, frames[number].y = width, frames[number].y-top
			widest = max(widest, frames[number].width)
		}
		width += widest + gapAcross
	}
	return width, bottom - top
}

// columnsOf starts a column for each depth, and another where one would grow too tall.
func columnsOf(group, depths []int, frames []frame) (columns [][]int) {
	slices.SortStableFunc(group, func(a, b int) int { return depths[a] - depths[b] })
	tallest, height := 3*side(frames, group)/2, 0
	for i, number := range group {
		if height += frames[number].height + gapDown; i == 0 || depths[number] != depths[group[i-1]] || height > tallest {
			columns, height = append(columns, nil), frames[number].height
		}
		columns[len(columns)-1] = append(columns[len(columns)-1], number)
	}
	return columns
}

// stack puts a column's tables one under the other, around height 0.
func stack(column []int, frames []frame) {
	y := 0
	for _, number := range column {
		y -= (frames[number].height + gapDown) / 2
	}
	for _, number := range column {
		frames[number].y = y
		y += frames[number].height + gapDown
	}
}
