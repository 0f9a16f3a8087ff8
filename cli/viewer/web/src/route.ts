import { headHeight, rowHeight, type Box } from "./box";
import type { Lane } from "./layout";
import { columnOf, sameName, type Link } from "./schema";

/** The straight part at each end of a line, which holds its crow's foot. */
const stub = 20;

interface Port {
  x: number;
  y: number;
  /** 1 on a box's right side, and -1 on its left. */
  out: number;
}

function portOf(box: Box, columns: string[] | undefined, out: number): Port {
  const row = box.rows.find((candidate) => sameName(candidate.column.name, columns?.[0]));
  return { x: box.x + (out > 0 ? box.width : 0), y: box.y + (row ? row.y + rowHeight / 2 : headHeight / 2), out };
}

function bend(fromX: number, fromY: number, toX: number, toY: number): string {
  const middle = (fromX + toX) / 2;
  return `C${middle} ${fromY} ${middle} ${toY} ${toX} ${toY}`;
}

function line(from: Port, to: Port, lanes: Lane[]): string {
  let [x, y] = [from.x + from.out * stub, from.y];
  let path = `M${from.x} ${from.y}H${x}`;
  const end = to.x + to.out * stub;
  if (from.out === to.out) {
    const far = Math.max(x, end) + 14 + Math.min(30, Math.abs(to.y - y) / 10);
    return `${path}C${far} ${y} ${far} ${to.y} ${end} ${to.y}H${to.x}`;
  }
  for (const lane of lanes) {
    path += `${bend(x, y, lane.left - 8, lane.y)}H${lane.right + 8}`;
    [x, y] = [lane.right + 8, lane.y];
  }
  return `${path}${bend(x, y, end, to.y)}H${to.x}`;
}

function foot({ x, y, out }: Port, isMany: boolean, isOptional: boolean): string {
  const bar = (distance: number): string => `M${x + out * distance} ${y - 5}v10`;
  const most = isMany ? `M${x} ${y - 6}L${x + out * 10} ${y}M${x} ${y + 6}L${x + out * 10} ${y}` : bar(7);
  return most + (isOptional ? `M${x + out * 14 - 3.5} ${y}a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0 -7 0` : bar(11));
}

/** Returns the paths of a link's line and of its two ends, which meet the rows of its columns. */
export function route(link: Link, child: Box, parent: Box, lanes: Lane[]): { line: string; feet: string } {
  const parentIsLeft = parent.x + parent.width + 2 * stub <= child.x;
  const childIsLeft = child.x + child.width + 2 * stub <= parent.x;
  const childPort = portOf(child, link.from, parentIsLeft ? -1 : 1);
  const parentPort = portOf(parent, link.to, childIsLeft ? -1 : 1);
  if (child === parent && childPort.y === parentPort.y) {
    childPort.y += 7;
    parentPort.y -= 7;
  }
  const isManyToMany = link.type === "many-to-many";
  const mayBeNull = link.from?.some((name) => columnOf(link.child, name)?.nullable) ?? false;
  return {
    line: childIsLeft ? line(childPort, parentPort, lanes) : line(parentPort, childPort, lanes),
    feet: foot(childPort, link.type !== "one-to-one", true) + foot(parentPort, isManyToMany, isManyToMany || mayBeNull),
  };
}
