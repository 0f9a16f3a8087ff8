import type { Box } from "./box";

export const gapDown = 26;

/** A table with the tables that it refers to, and those that refer to it. */
export interface Node {
  box: Box;
  parents: Set<Node>;
  children: Set<Node>;
  rank: number;
}

/** Returns parents before children. It turns round each link that closes a ring. */
function parentsFirst(nodes: Node[]): Node[] {
  const order = new Set<Node>();
  const open = new Set<Node>();
  function visit(node: Node): void {
    open.add(node);
    for (const parent of [...node.parents]) {
      if (open.has(parent)) {
        node.parents.delete(parent);
        parent.children.delete(node);
        node.children.add(parent);
        parent.parents.add(node);
      } else if (!order.has(parent)) visit(parent);
    }
    open.delete(node);
    order.add(node);
  }
  for (const node of nodes) if (!order.has(node)) visit(node);
  return [...order];
}

/**
 * Puts each table in a column after those of its parents. Dagre alone would stack all the children of a table
 * in one column, however tall; here a full column spills into the next.
 */
export function assignRanks(nodes: Node[], tallest: number): void {
  const heights = new Map<number, number>();
  function place(node: Node, rank: number, step: number): void {
    while (heights.get(rank) && heights.get(rank)! + node.box.height > tallest) rank += step;
    heights.set(rank, (heights.get(rank) ?? 0) + node.box.height + gapDown);
    node.rank = rank;
  }
  const order = parentsFirst(nodes);
  const after = (node: Node): number => Math.max(...[...node.parents].map((parent) => parent.rank)) + 1;
  const roots = order.filter((node) => node.parents.size === 0);
  for (const root of roots) root.rank = 0;
  for (const node of order) if (node.parents.size > 0 && node.children.size > 0) place(node, after(node), 1);
  const before = (root: Node): number => Math.min(...[...root.children].map((child) => child.rank)) - 1;
  const leaves = order.filter((node) => node.children.size === 0);
  // Roots take their places before the leaves, which can spill over without stretching other tables' lines.
  for (const leaf of leaves) leaf.rank = after(leaf);
  for (const root of roots) place(root, before(root), -1);
  for (const leaf of leaves) place(leaf, after(leaf), 1);
}
