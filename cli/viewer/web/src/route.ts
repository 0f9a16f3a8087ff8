import { headHeight, rowHeight, type Box } from "./box";
import { groupBy } from "./dom";
import type { Lane } from "./layout";
import { sameName, type Link } from "./schema";

/** The straight part at each end of a line, which holds its crow's foot. */
const stub = 20;

interface Port {
  x: number;
  y: number;
  /** 1 on a box's right side, and -1 on its left. */
  out: number;
}

/** A line meets the row of its first column, or else the table's head. */
export function heightOfPort(box: Box, columns: string[] | undefined): number {
  const row = box.rows.find((candidate) => sameName(candidate.column.name, columns?.[0]));
  return box.y + (row ? row.y + rowHeight / 2 : headHeight / 2);
}

function portOf(box: Box, columns: string[] | undefined, out: number): Port {
  return { x: box.x + (out > 0 ? box.width : 0), y: heightOfPort(box, columns), out };
}

/** Where a line changes height, in the gap between two columns. */
interface Turn {
  left: number;
  right: number;
  fromY: number;
  toY: number;
  x: number;
}

/** A link's way from its left end to its right. */
export interface Route {
  link: Link;
  child: Port;
  parent: Port;
  start: Port;
  end: Port;
  turns: Turn[];
}

export function route(link: Link, childBox: Box, parentBox: Box, lanes: Lane[]): Route {
  const parentIsLeft = parentBox.x + parentBox.width + 2 * stub <= childBox.x;
  const childIsLeft = childBox.x + childBox.width + 2 * stub <= parentBox.x;
  const child = portOf(childBox, link.from, parentIsLeft ? -1 : 1);
  const parent = portOf(parentBox, link.to, childIsLeft ? -1 : 1);
  if (childBox === parentBox && child.y === parent.y) {
    child.y += 8;
    parent.y -= 8;
  }
  const [start, end] = childIsLeft ? [child, parent] : [parent, child];
  if (start.out === end.out) {
    const x = Math.max(start.x, end.x) + stub + 4;
    return { link, child, parent, start, end, turns: [{ left: x, right: x, fromY: start.y, toY: end.y, x }] };
  }
  const stops = [{ left: start.x, right: start.x, y: start.y }, ...lanes, { left: end.x, right: end.x, y: end.y }];
  const turns = stops.slice(1).map((to, at) => {
    const from = stops[at]!;
    return { left: from.right, right: to.left, fromY: from.y, toY: to.y, x: (from.right + to.left) / 2 };
  });
  return { link, child, parent, start, end, turns };
}

/** Gives the lines that start at one point a track of their own in each gap, in the order in which they cross least. */
export function separate(routes: Route[]): void {
  const turns = routes.flatMap((each) => each.turns).filter((turn) => turn.left < turn.right);
  for (const gap of groupBy(turns, (turn) => `${turn.left} ${turn.right}`).values()) {
    const bundles = [...groupBy(gap, (turn) => turn.fromY)]
      .filter(([y, bundle]) => bundle.some((turn) => turn.toY !== y))
      .map(([y, bundle]) => ({ y, bundle, falls: bundle.reduce((sum, turn) => sum + turn.toY - y, 0) > 0 }))
      .sort((a, b) => Number(b.falls) - Number(a.falls) || (a.falls ? b.y - a.y : a.y - b.y));
    bundles.forEach(({ bundle }, at) => {
      for (const turn of bundle) turn.x = Math.round(turn.left + stub + 4 + ((turn.right - turn.left - 2 * stub - 4) * (at + 1)) / (bundles.length + 1));
    });
  }
}

export function linePath({ start, end, turns }: Route): string {
  const corners = turns.map(({ x, fromY, toY }) => {
    const radius = Math.min(7, Math.abs(toY - fromY) / 2);
    const fall = Math.sign(toY - fromY) * radius;
    return `H${x - radius}Q${x} ${fromY} ${x} ${fromY + fall}V${toY - fall}Q${x} ${toY} ${x - end.out * radius} ${toY}`;
  });
  return `M${start.x} ${start.y}${corners.join("")}H${end.x}`;
}

function foot({ x, y, out }: Port, isMany: boolean, isOptional: boolean): string {
  const bar = (distance: number): string => `M${x + out * distance} ${y - 4.5}v9`;
  const most = isMany ? `M${x} ${y - 6}L${x + out * 10} ${y}M${x} ${y + 6}L${x + out * 10} ${y}` : bar(7.5);
  return most + (isOptional ? `M${x + out * 14.5 - 4.2} ${y}a4.2 4.2 0 1 0 8.4 0a4.2 4.2 0 1 0 -8.4 0` : bar(13));
}

export function feetPath({ link, child, parent }: Route): string {
  const isManyToMany = link.type === "many-to-many";
  return foot(child, link.type !== "one-to-one", true) + foot(parent, isManyToMany, isManyToMany || link.isOptional);
}
