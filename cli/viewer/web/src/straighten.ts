// Takes needless jogs out of the lines of a finished layout.
import type { Box } from "./box";
import { groupBy } from "./dom";
import type { Lane, Layout } from "./layout";
import { heightOfPort } from "./route";
import type { Link } from "./schema";

/** How far a box may be moved to meet its line; less than half the gap between boxes. */
const nudge = 9;
const clearance = { box: 10, lane: 8 };

/** The heights at which a link leaves its left box and meets its right one. */
function ends(link: Link, layout: Layout): { right: Box; start: number; end: number } {
  const [parent, child] = [layout.boxes.get(link.parent)!, layout.boxes.get(link.child)!];
  const [parentY, childY] = [heightOfPort(parent, link.to), heightOfPort(child, link.from)];
  return parent.x <= child.x ? { right: child, start: parentY, end: childY } : { right: parent, start: childY, end: parentY };
}

export function straighten(layout: Layout): void {
  const links = [...layout.lanes.keys()].filter((link) => link.child !== link.parent).sort((a, b) => ends(a, layout).right.x - ends(b, layout).right.x);
  const settled = new Set<Box | Lane>();
  for (const link of links.filter((each) => layout.lanes.get(each)!.length === 0)) {
    const { right, start, end } = ends(link, layout);
    if (settled.has(right) || Math.abs(start - end) > nudge) continue;
    right.y += start - end;
    settled.add(right);
  }

  const boxesAt = groupBy(layout.boxes.values(), (box) => box.x);
  const lanesAt = groupBy(new Set([...layout.lanes.values()].flat()), (lane) => lane.left);
  const isFree = (lane: Lane, y: number): boolean =>
    (boxesAt.get(lane.left) ?? []).every((box) => y < box.y - clearance.box || y > box.y + box.height + clearance.box) &&
    lanesAt.get(lane.left)!.every((other) => other === lane || Math.abs(other.y - y) >= clearance.lane);
  for (const link of links.toReversed()) {
    const { start, end } = ends(link, layout);
    let lanes = layout.lanes.get(link)!.filter((lane) => !settled.has(lane));
    for (let previous = start; lanes.length > 0; ) {
      const reach = (y: number): number => (lanes.findIndex((lane) => !isFree(lane, y)) + 1 || lanes.length + 1) - 1;
      const best = [previous, end, ...lanes.map((lane) => lane.y)].reduce((a, b) => (reach(b) > reach(a) ? b : a));
      const run = lanes.slice(0, reach(best));
      for (const lane of run) lane.y = best;
      previous = lanes[0]!.y;
      lanes = lanes.slice(Math.max(1, run.length));
    }
    for (const lane of layout.lanes.get(link)!) settled.add(lane);
  }
}
