package erd

import (
	"slices"
	"sort"
)

type point struct{ x, y int }

// strip is a column of tables, from the top down.
type strip struct {
	frames []*frame
	right  int
	// ceiling is a height above every table that is connected with these.
	ceiling int
}

// grid holds the strips of each group of tables, from left to right, and the strip of each table by its number.
type grid struct {
	strips  []strip
	stripOf []int
	// trackOf differs for tables that lie near each other, so that their lines stay apart.
	trackOf []int
}

// mostCrossings is how many strips a line may weave through; a longer one goes above them all.
const mostCrossings = 32

// route returns the corners of a line between two tables, given the heights at which it meets them. The line
// keeps to the gaps between tables, and lines of the same track share their way.
func (g grid) route(from, to, fromY, toY, track int) (corners []point) {
	first, last := g.stripOf[from], g.stripOf[to]
	if first > last {
		corners = g.route(to, from, toY, fromY, track)
		slices.Reverse(corners)
		return corners
	}
	turn := func(after, y int) {
		const margin, tracks, pitch = 30, 7, 10
		if x := g.strips[after].right + margin + track%tracks*pitch; y != fromY || first == last {
			corners, fromY = append(corners, point{x, fromY}, point{x, y}), y
		}
	}
	if last-first > mostCrossings {
		turn(first, g.strips[first].ceiling)
	} else {
		for next := first + 1; next < last; next++ {
			turn(next-1, g.strips[next].passage(fromY, toY, track))
		}
	}
	turn(max(first, last-1), toY)
	return corners
}

// passage returns y if no table is in the way there, and otherwise the gap beside that table that is on the way to goal.
func (s strip) passage(y, goal, track int) int {
	const margin, tracks, pitch = 8, 5, 6
	at := sort.Search(len(s.frames), func(i int) bool { return s.frames[i].y+s.frames[i].height+margin > y })
	if at == len(s.frames) || y <= s.frames[at].y-margin {
		return y
	}
	blocker, offset := s.frames[at], margin+track%tracks*pitch
	if y+goal < 2*blocker.y+blocker.height {
		return blocker.y - gapDown + offset
	}
	return blocker.y + blocker.height + offset
}
