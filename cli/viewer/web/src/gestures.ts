// The pointer and the keyboard on the diagram.
import { bounds, boxes, camera, frame, giveKeyboardTo, highlight, moveTable, rememberMoves } from "./diagram";
import { panel } from "./panel";
import { tablesById, type Table } from "./schema";
import { change, focusOn, go, state, toggleOpen } from "./state";

/** A press that moves less than this is a click. */
const slack = 4;

function tableAt(target: EventTarget | null): Table | undefined {
  return tablesById.get((target as Element).closest<SVGGElement>("[data-table]")?.dataset.table ?? "");
}

function columnAt(target: EventTarget | null): string | undefined {
  return (target as Element).closest<SVGGElement>("[data-column]")?.dataset.column;
}

function zoomAt(factor: number, clientX: number, clientY: number): void {
  const { left, top } = frame.getBoundingClientRect();
  camera.zoom(factor, clientX - left, clientY - top);
}

const pointers = new Map<number, { x: number; y: number }>();
let press: { table?: Table; column?: string; onFooter: boolean; isDrag: boolean } | undefined;
let lastClick: { table?: Table; at: number } = { at: 0 };

function onDown(event: PointerEvent): void {
  if (event.button !== 0) return;
  pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  press = { table: tableAt(event.target), column: columnAt(event.target), onFooter: !!(event.target as Element).closest(".footer"), isDrag: pointers.size > 1 };
  frame.setPointerCapture(event.pointerId);
}

function onMove(event: PointerEvent): void {
  const last = pointers.get(event.pointerId);
  if (!press || !last) return;
  const [across, down] = [event.clientX - last.x, event.clientY - last.y];
  if (!press.isDrag && Math.hypot(across, down) < slack) return;
  press.isDrag = true;
  const other = [...pointers.values()].find((point) => point !== last);
  if (other) zoomAt(Math.hypot(event.clientX - other.x, event.clientY - other.y) / Math.max(1, Math.hypot(last.x - other.x, last.y - other.y)), other.x, other.y);
  else if (press.table) moveTable(press.table, across / camera.scale, down / camera.scale);
  else camera.pan(across, down);
  pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
}

function onUp(event: PointerEvent): void {
  pointers.delete(event.pointerId);
  if (!press || press.isDrag || event.type !== "pointerup") rememberMoves();
  else if (press.table && press.onFooter) toggleOpen(press.table.id);
  else {
    // The first click opens the panel, which may move the table from under the second.
    const twice = event.timeStamp - lastClick.at < 350 && (!press.table || press.table === lastClick.table) && lastClick.table;
    if (twice) go(focusOn(twice.id));
    else change({ table: press.table?.id, column: press.column });
    lastClick = { table: press.table, at: event.timeStamp };
  }
  if (pointers.size === 0) press = undefined;
}

function onWheel(event: WheelEvent): void {
  event.preventDefault();
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32;
  if (event.deltaX !== 0 && !event.ctrlKey) camera.pan(-event.deltaX * pixels, -event.deltaY * pixels);
  else zoomAt(Math.exp(-Math.max(-120, Math.min(120, event.deltaY * pixels * (event.ctrlKey ? 5 : 1))) / 600), event.clientX, event.clientY);
}

function onHover(event: PointerEvent): void {
  const table = tableAt(event.target);
  if (press) return;
  if (table) highlight(table, columnAt(event.target));
  else highlight(tablesById.get(state().table ?? ""), state().column);
}

function nearest(from: Table, across: number, down: number): Table | undefined {
  const start = boxes().get(from)!;
  let best: { table?: Table; cost: number } = { cost: Infinity };
  for (const [table, box] of boxes()) {
    const [x, y] = [box.x - start.x, box.y - start.y];
    const ahead = x * across + y * down;
    const cost = ahead + 2 * Math.abs(x * down + y * across);
    if (ahead > 0 && cost < best.cost) best = { table, cost };
  }
  return best.table;
}

const arrows: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Reports whether the key meant something to the diagram. */
export function onDiagramKey(event: KeyboardEvent): boolean {
  const table = tableAt(event.target);
  const arrow = arrows[event.key];
  if (arrow && table && event.shiftKey) moveTable(table, arrow[0] * 20, arrow[1] * 20);
  else if (arrow && table) giveKeyboardTo(nearest(table, ...arrow) ?? table);
  else if (arrow && !(event.target as Element).closest("aside")) camera.pan(arrow[0] * -80, arrow[1] * -80);
  else if (table && event.key === "Enter" && state().table === table.id) go(focusOn(table.id));
  else if (table && (event.key === "Enter" || event.key === " ")) change({ table: table.id, column: undefined });
  else if (table && event.key === "Tab" && !event.shiftKey && state().table === table.id) panel.querySelector("a")?.focus();
  else if (table && event.key === "e") toggleOpen(table.id);
  else if (event.key === "+" || event.key === "=") camera.zoom(1.25);
  else if (event.key === "-") camera.zoom(0.8);
  else if (event.key === "0") camera.fit(bounds());
  else return false;
  return true;
}

addEventListener("resize", () => camera.fit(bounds()));
frame.addEventListener("pointerdown", onDown);
frame.addEventListener("pointermove", onMove);
frame.addEventListener("pointerup", onUp);
frame.addEventListener("pointercancel", onUp);
frame.addEventListener("keyup", rememberMoves);
frame.addEventListener("pointerover", onHover);
frame.addEventListener("wheel", onWheel, { passive: false });
frame.addEventListener("focusin", (event) => {
  const table = tableAt(event.target);
  if (!table || press) return;
  highlight(table);
  camera.reveal(boxes().get(table)!);
});
