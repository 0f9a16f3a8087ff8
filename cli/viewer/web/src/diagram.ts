import { boxOf, type Box, type Detail } from "./box";
import { Camera, type Rectangle } from "./camera";
import { h, replace, svg } from "./dom";
import { drawBox, drawLink } from "./draw";
import { layOut, type Layout } from "./layout";
import { feetPath, linePath, route, separate } from "./route";
import { linksOf, type Scene } from "./scene";
import { otherEnd, qualifier, sameName, type Link, type Table } from "./schema";
import { amend, state, word, words } from "./state";
import { straighten } from "./straighten";

/** Up to this many tables, "auto" draws all the columns of each. */
const fewTables = 10;
/** A table in focus, and columns that were asked for, are not shown smaller than this, even if tables then run off the edge. */
const leastReadable = 0.45;

const linkLayer = svg("g");
const tableLayer = svg("g");
export const world = svg("g", { class: "world" }, linkLayer, tableLayer);
export const frame = h("div", { class: "canvas", tabindex: -1 }, svg("svg", { role: "group", "aria-label": "Diagram" }, world));
export const camera = new Camera(frame, world);

let layout: Layout = { boxes: new Map(), lanes: new Map() };
let aspect = 1;
/** How far each table is from the place that the layout gave it. */
const moves = new Map<Table, [number, number]>();
const tableElements = new Map<Table, SVGGElement>();
const linkElements = new Map<Link, SVGGElement>();

/** Where lines share a stretch, a coloured one lies on top, and the ring of an optional one covers the second bar of the others. */
function inDrawingOrder(links: Link[]): Link[] {
  return links.toSorted((a, b) => Number(!!a.tone) - Number(!!b.tone) || Number(a.isOptional) - Number(b.isOptional));
}

function boxesOf(scene: Scene, detail: Detail, links: Link[], open: Set<string>): Box[] {
  const tables = scene.tables ?? [];
  const shown = new Set(links);
  const isMixed = new Set(tables.map(qualifier)).size > 1;
  return tables.map((table) => {
    const isBrief = detail === "auto" && (tables.length > fewTables || scene.path) && !scene.subjects.includes(table);
    return boxOf(table, isBrief ? "keys" : detail, table.links.filter((link) => shown.has(link)), isMixed, open.has(word(table.id)));
  });
}

function aimAt(scene: Scene, detail: Detail): void {
  camera.fit(bounds());
  const subject = scene.subjects.length === 1 && layout.boxes.get(scene.subjects[0]!);
  if (camera.scale >= leastReadable || (!subject && detail !== "all")) return;
  camera.zoom(leastReadable / camera.scale);
  if (subject) camera.reveal(subject);
}

/** The anchor, if there is one, stays where it is on the screen. */
export function showScene(scene: Scene, detail: Detail, anchor?: Table): void {
  const { open, moved, shape } = state();
  const links = inDrawingOrder(linksOf(scene));
  const before = anchor && layout.boxes.get(anchor);
  aspect = Number(shape) > 0 ? Number(shape) : Number(camera.aspect.toFixed(2));
  layout = layOut(boxesOf(scene, detail, links, new Set(words(open))), links, aspect);
  straighten(layout);
  restoreMoves(moved);
  // Aiming measures the frame, which is quick only while the new elements are not in it.
  const after = before && layout.boxes.get(anchor);
  if (after) camera.pan((before.x - after.x) * camera.scale, (before.y - after.y) * camera.scale);
  else aimAt(scene, detail);
  clearScene();
  for (const [table, box] of layout.boxes) tableElements.set(table, drawBox(box));
  for (const link of links) linkElements.set(link, drawLink(link));
  reroute();
  replace(tableLayer, [...tableElements.values()]);
  replace(linkLayer, [...linkElements.values()]);
  world.classList.toggle("route", !!scene.path);
}

export function clearScene(): void {
  tableElements.clear();
  linkElements.clear();
  replace(tableLayer);
  replace(linkLayer);
}

/** Lays tables out and drops the result: a browser runs code several times more slowly the first time. */
export function warmUp(scene: Scene): void {
  layOut((scene.tables ?? []).map((table) => boxOf(table, "keys", table.links)), linksOf(scene), 1.5);
}

function reroute(): void {
  const routes = [...linkElements.keys()].map((link) => route(link, layout.boxes.get(link.child)!, layout.boxes.get(link.parent)!, layout.lanes.get(link) ?? []));
  separate(routes);
  for (const each of routes) {
    const [line, feet] = linkElements.get(each.link)!.children;
    line!.setAttribute("d", linePath(each));
    feet!.setAttribute("d", feetPath(each));
  }
}

/** Takes in every box and lane, and the loop of a table that refers to itself. */
export function bounds(): Rectangle {
  const loop = (box: Box): number => (box.table.links.some((link) => link.child === link.parent) ? 40 : 0);
  const parts = [
    ...[...layout.boxes.values()].map((box) => [box.x, box.y, box.x + box.width + loop(box), box.y + box.height]),
    ...[...new Set([...layout.lanes.values()].flat())].map((lane) => [lane.left, lane.y, lane.right, lane.y]),
  ];
  if (parts.length === 0) return { x: 0, y: 0, width: 1, height: 1 };
  const edge = (at: number, pick: (a: number, b: number) => number): number => parts.map((part) => part[at]!).reduce((a, b) => pick(a, b));
  const [x, y] = [edge(0, Math.min), edge(1, Math.min)];
  return { x, y, width: edge(2, Math.max) - x, height: edge(3, Math.max) - y };
}

export function boxes(): Map<Table, Box> {
  return layout.boxes;
}

function shift(box: Box, across: number, down: number): void {
  const [x, y] = moves.get(box.table) ?? [0, 0];
  moves.set(box.table, [x + across, y + down]);
  box.x += across;
  box.y += down;
  for (const link of box.table.links) layout.lanes.delete(link);
}

export function moveTable(table: Table, across: number, down: number): void {
  const box = layout.boxes.get(table)!;
  shift(box, across, down);
  tableElements.get(table)?.setAttribute("transform", `translate(${box.x} ${box.y})`);
  reroute();
}

export function rememberMoves(): void {
  const moved = [...moves].map(([table, move]) => [word(table.id), ...move.map(Math.round)].join(","));
  if (moved.length > 0) amend({ moved: moved.join(" "), shape: String(aspect) });
}

function restoreMoves(moved: string | undefined): void {
  moves.clear();
  const byWord = new Map([...layout.boxes].map(([table, box]) => [word(table.id), box]));
  for (const [name, across, down] of words(moved).map((move) => move.split(","))) {
    const box = byWord.get(name!);
    if (box) shift(box, Number(across) || 0, Number(down) || 0);
  }
}

export function giveKeyboardTo(table: Table): void {
  tableElements.get(table)?.focus({ preventScroll: true });
}

/** Brings out the links of a table, or of one of its columns if that has any. */
export function highlight(table: Table | undefined, column?: string): void {
  for (const element of world.querySelectorAll(".lit")) element.classList.remove("lit");
  const all = table?.links.filter((link) => linkElements.has(link)) ?? [];
  const ofColumn = all.filter((link) => (link.child === table ? link.from : link.to)?.some((name) => sameName(name, column)));
  for (const link of inDrawingOrder(ofColumn.length > 0 ? ofColumn : all)) {
    const element = linkElements.get(link)!;
    element.classList.add("lit");
    linkLayer.append(element);
    tableElements.get(otherEnd(link, table!))?.classList.add("lit");
  }
}

export function select(table: Table | undefined, column: string | undefined, reveal: boolean): void {
  for (const element of world.querySelectorAll(".selected")) element.classList.remove("selected");
  highlight(table, column);
  const element = table && tableElements.get(table);
  if (!element) return;
  element.classList.add("selected");
  for (const row of element.querySelectorAll<SVGGElement>(".row")) row.classList.toggle("selected", row.dataset.column === column);
  if (reveal) camera.reveal(layout.boxes.get(table)!);
}
