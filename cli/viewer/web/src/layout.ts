import { Graph, layout as runDagre } from "@dagrejs/dagre";
import type { Box } from "./box";
import { groupBy } from "./dom";
import { assignRanks, gapDown, type Node } from "./ranks";
import type { Link, Table } from "./schema";

/** The gap after a column is wider for each bundle of lines that leaves it. */
const gapAcross = 58;
const gapPerBundle = 9;
const gapBetweenIslands = 36;

/** A free stretch between the tables of a column, which all the links of one parent share. */
export interface Lane {
  left: number;
  right: number;
  y: number;
}

export interface Layout {
  boxes: Map<Table, Box>;
  /** From left to right. */
  lanes: Map<Link, Lane[]>;
}

/** Tables that are connected, laid out with their corner at the origin. */
interface Island {
  boxes: Box[];
  lanes: Lane[];
  width: number;
  height: number;
}

function connected(nodes: Iterable<Node>): Node[][] {
  const seen = new Set<Node>();
  const islands: Node[][] = [];
  for (const first of nodes) {
    if (seen.has(first)) continue;
    const island = new Set([first]);
    for (const node of island) for (const next of [...node.parents, ...node.children]) island.add(next);
    for (const node of island) seen.add(node);
    islands.push([...island]);
  }
  return islands;
}

/** Tries columns of several heights, and keeps the one with which the island best fills a view of this shape. */
function chooseRanks(nodes: Node[], aspect: number): void {
  const total = nodes.reduce((sum, node) => sum + node.box.height + gapDown, 0);
  let best = { tallest: total, size: Infinity };
  for (let tallest = total; tallest > 300; tallest *= 0.85) {
    assignRanks(nodes, tallest);
    const columns = [...groupBy(nodes, (node) => node.rank).values()];
    const bundles = nodes.reduce((sum, node) => sum + Math.max(0, ...[...node.children].map((child) => child.rank - node.rank)), 0);
    const width = columns.reduce((sum, column) => sum + Math.max(...column.map((node) => node.box.width)) + gapAcross, gapPerBundle * bundles);
    const height = Math.max(...columns.map((column) => column.reduce((sum, node) => sum + node.box.height + gapDown, 0)));
    const size = Math.max(width / aspect, height * 1.12) + 4 * bundles;
    if (size < best.size) best = { tallest, size };
  }
  assignRanks(nodes, best.tallest);
}

interface Slot {
  width: number;
  height: number;
  column: number;
  hasLines: boolean;
  y?: number;
}

/** Dagre orders and spaces each column. Its tables and lanes then go to the left edges that their ranks give. */
function layOutIsland(nodes: Node[], aspect: number, lanesBetween: Map<Node, Map<number, Lane>>): Island {
  const boxes = nodes.map((node) => node.box);
  if (nodes.length === 1) return { boxes, lanes: [], width: boxes[0]!.width, height: boxes[0]!.height };
  chooseRanks(nodes, aspect);
  // The columns are chosen, which spares dagre its own ranking. It keeps every other rank for labels, and rank 0 for a root of its own.
  const firstColumn = Math.min(...nodes.map((node) => node.rank));
  function ranker(ranked: Graph): void {
    for (const name of ranked.nodes()) ranked.node(name).rank = graph.hasNode(name) ? 2 * (graph.node(name).column - firstColumn) + 1 : 0;
  }
  const graph: Graph = new Graph().setGraph({ rankdir: "LR", nodesep: 8, edgesep: 0, ranksep: gapAcross, ranker }).setDefaultEdgeLabel(() => ({}));
  const names = new Map(nodes.map((node, at) => [node, `t${at}`]));
  const slots = new Map<Box | Lane, Slot>();
  function add(name: string, item: Box | Lane, rank: number, height: number, hasLines: boolean): void {
    slots.set(item, { width: 1, height, column: rank, hasLines });
    graph.setNode(name, slots.get(item));
  }
  for (const [node, name] of names) add(name, node.box, node.rank, node.box.height + gapDown - 8, node.children.size > 0);
  for (const [node, name] of names) {
    const lanes = new Map<number, Lane>();
    const nameAt = (rank: number): string => (rank === node.rank ? name : `${name}:${rank}`);
    for (let rank = node.rank + 1; rank < Math.max(...[...node.children].map((child) => child.rank)); rank++) {
      lanes.set(rank, { left: 0, right: 0, y: 0 });
      add(nameAt(rank), lanes.get(rank)!, rank, 3, true);
      graph.setEdge(nameAt(rank - 1), nameAt(rank), { weight: 2 });
    }
    for (const child of node.children) graph.setEdge(nameAt(child.rank - 1), names.get(child)!);
    lanesBetween.set(node, lanes);
  }
  runDagre(graph, { useDynamic: false });
  return place([...groupBy(slots, ([, slot]) => slot.column)].sort(([a], [b]) => a - b).map(([, column]) => column));
}

/** Dagre leaves gaps to keep lines straight. They are narrowed until no column is much taller than the fullest. */
function place(columns: [Box | Lane, Slot][][]): Island {
  const needOf = (column: [Box | Lane, Slot][]): number => column.reduce((sum, [, slot]) => sum + slot.height + 8, 0);
  const top = Math.min(...columns.flat().map(([, slot]) => slot.y! - slot.height / 2));
  const spread = Math.max(...columns.flat().map(([, slot]) => slot.y! + slot.height / 2)) - top + 8;
  const island: Island = { boxes: [], lanes: [], width: 0, height: Math.min(spread, 1.1 * Math.max(...columns.map(needOf))) };
  let left = 0;
  for (const column of columns) {
    column.sort(([, a], [, b]) => a.y! - b.y!);
    const width = Math.max(0, ...column.map(([item]) => ("table" in item ? item.width : 0)));
    const squeeze = (island.height - needOf(column)) / Math.max(1, spread - needOf(column));
    let used = 0;
    for (const [item, slot] of column) {
      const y = Math.round(used + (slot.y! - slot.height / 2 - top - used) * squeeze);
      used += slot.height + 8;
      if ("table" in item) island.boxes.push(Object.assign(item, { x: left, y: y + gapDown / 2, width }));
      else island.lanes.push(Object.assign(item, { left, right: left + width, y: y + 4 }));
    }
    island.width = left + width;
    left += width + gapAcross + gapPerBundle * column.filter(([, slot]) => slot.hasLines).length;
  }
  return island;
}

/** Drops each island at the highest free place, left to right, within a width. */
function pack(islands: Island[], width: number): { corners: [number, number][]; width: number; height: number } {
  const placed: { left: number; right: number; bottom: number }[] = [];
  const corners = islands.map((island): [number, number] => {
    const starts = [0, ...placed.map((other) => other.right).filter((x) => x + island.width <= width)];
    const options = starts.map((x): [number, number] => {
      const below = placed.filter((other) => other.left < x + island.width + gapBetweenIslands && x < other.right);
      return [x, Math.max(0, ...below.map((other) => other.bottom))];
    });
    const [x, y] = options.reduce((a, b) => (b[1] < a[1] || (b[1] === a[1] && b[0] < a[0]) ? b : a));
    placed.push({ left: x, right: x + island.width + gapBetweenIslands, bottom: y + island.height + gapBetweenIslands });
    return [x, y];
  });
  return { corners, width: Math.max(0, ...placed.map((other) => other.right)), height: Math.max(0, ...placed.map((other) => other.bottom)) };
}

function arrangeIslands(islands: Island[], aspect: number): void {
  islands.sort((a, b) => b.boxes.length - a.boxes.length);
  const area = islands.reduce((sum, island) => sum + (island.width + gapBetweenIslands) * (island.height + gapBetweenIslands), 0);
  const widest = Math.max(0, ...islands.map((island) => island.width));
  const packings = [0.85, 1, 1.15, 1.3, 1.5].map((factor) => pack(islands, Math.max(widest, Math.sqrt(area * aspect) * factor)));
  const size = ({ width, height }: { width: number; height: number }): number => Math.max(width / aspect, height);
  packings.reduce((a, b) => (size(b) < size(a) ? b : a)).corners.forEach(([x, y], at) => {
    for (const box of islands[at]!.boxes) Object.assign(box, { x: box.x + x, y: box.y + y });
    for (const lane of islands[at]!.lanes) Object.assign(lane, { left: lane.left + x, right: lane.right + x, y: lane.y + y });
  });
}

/** Places the boxes, parents to the left, for a view that is aspect times as wide as it is high. */
export function layOut(boxes: Box[], links: Link[], aspect: number): Layout {
  const nodes = new Map<Table, Node>(boxes.map((box) => [box.table, { box, parents: new Set(), children: new Set(), rank: 0 }]));
  for (const link of links) {
    const [child, parent] = [nodes.get(link.child)!, nodes.get(link.parent)!];
    if (child === parent) continue;
    child.parents.add(parent);
    parent.children.add(child);
  }
  const lanesBetween = new Map<Node, Map<number, Lane>>();
  arrangeIslands(connected(nodes.values()).map((island) => layOutIsland(island, aspect, lanesBetween)), aspect);
  const lanes = links.map((link): [Link, Lane[]] => {
    const [left, right] = [nodes.get(link.parent)!, nodes.get(link.child)!].sort((a, b) => a.rank - b.rank) as [Node, Node];
    return [link, [...(lanesBetween.get(left) ?? [])].filter(([rank]) => rank < right.rank).map(([, lane]) => lane)];
  });
  return { boxes: new Map(boxes.map((box) => [box.table, box])), lanes: new Map(lanes) };
}
