import { count } from "./dom";
import { drawable, everything, findGroup, type Group } from "./groups";
import { shortestPath, type Step } from "./path";
import { byConnections, data, isDrawn, otherEnd, tables, tablesById, type Link, type Table } from "./schema";
import type { State } from "./state";

/** The most tables that "Draw all" takes on. */
export const drawableOnRequest = 250;

/** The part of the schema that a state asks for. */
export interface Scene {
  title: string;
  group: Group;
  /** Absent where there are too many, and the group is shown as a map. */
  tables?: Table[];
  links?: Link[];
  /** These have all their columns drawn. */
  subjects: Table[];
  /** Says what was left out. */
  remark?: string;
  path?: { from: Table; to: Table; steps?: Step[] };
  listsFindings?: boolean;
  listsTables?: boolean;
}

export function depthOf(state: State): number {
  return Math.max(0, Math.min(9, Math.trunc(Number(state.depth ?? 1)) || 0));
}

function neighbourhood(centres: Table[], depth: number): Table[] {
  const found = new Set(centres);
  for (let ring = centres, step = 0; step < depth; step++) {
    // Parents come first: there are few, and they say what a row is.
    const parents = ring.flatMap((table) => table.links.map((link) => link.parent));
    const others = ring.flatMap((table) => table.links.map((link) => otherEnd(link, table))).sort(byConnections);
    ring = [...new Set([...parents, ...others])].filter((table) => !found.has(table));
    for (const table of ring) found.add(table);
  }
  return [...found];
}

function cut(all: Table[], what: string): Pick<Scene, "tables" | "remark"> {
  return { tables: all.slice(0, drawable), remark: all.length > drawable ? `${what} ${drawable} of ${count(all.length, "table")}` : undefined };
}

function pathScene(from: Table, to: Table): Scene {
  const steps = shortestPath(from, to);
  const shown = [...new Set([from, ...(steps ?? []).map((step) => step.to), to])];
  const links = (steps ?? []).map((step) => step.link);
  return { title: `${from.name} → ${to.name}`, group: everything, tables: shown, links, subjects: [], path: { from, to, steps } };
}

function findingsScene(): Scene {
  const marked = tables.filter((table) => table.findings.some(isDrawn));
  const withNeighbours = neighbourhood(marked, 1);
  const shown = withNeighbours.length <= drawable / 2 ? withNeighbours : marked;
  const subjects = marked.length <= 8 ? marked : [];
  const title = data.isDiff ? "Changes" : "Findings";
  const part = marked.length > 0 ? cut(shown, "First") : { tables: tables.length <= drawable ? tables : undefined };
  return { title, group: everything, ...part, subjects, listsFindings: true };
}

export function sceneOf(state: State): Scene {
  const focus = tablesById.get(state.focus ?? "");
  const goal = tablesById.get(state.to ?? "");
  if (focus && goal) return pathScene(focus, goal);
  if (focus) return { title: focus.id, group: everything, ...cut(neighbourhood([focus], depthOf(state)), "Nearest"), subjects: [focus] };
  if (state.view === "findings" || (data.isDiff && !state.view && !state.group)) return findingsScene();
  const group = findGroup(state.group ?? "");
  if (state.view === "list") return { title: group === everything ? "Tables" : group.name, group, subjects: [], listsTables: true };
  const fits = group.tables.length <= (state.view === "all" ? drawableOnRequest : drawable);
  return { title: group.name, group, tables: fits ? group.tables : undefined, subjects: [] };
}

export function linksOf(scene: Scene): Link[] {
  const shown = new Set(scene.tables);
  return scene.links ?? [...shown].flatMap((table) => table.links.filter((link) => link.child === table && shown.has(link.parent)));
}
