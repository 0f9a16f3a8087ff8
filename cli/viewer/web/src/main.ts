import { details, showBars, tools, topBar } from "./bars";
import { frame, giveKeyboardTo, select, showScene, warmUp } from "./diagram";
import { h } from "./dom";
import { onDiagramKey } from "./gestures";
import { everything } from "./groups";
import { help } from "./help";
import { overview, showOverview } from "./overview";
import { openSearch, palette } from "./palette";
import { panel, showPanel } from "./panel";
import { depthOf, sceneOf } from "./scene";
import { tables, tablesById } from "./schema";
import { change, href, state } from "./state";

/** The state that the diagram was drawn for. Selecting a table keeps the diagram as the user arranged it. */
let drawnFor: string | undefined;

function render(): void {
  const now = state();
  const scene = sceneOf(now);
  const table = tablesById.get(now.table ?? "");
  const detail = details.find((known) => known === now.columns) ?? "auto";
  const sceneAddress = href({ ...now, table: undefined, column: undefined });
  overview.hidden = !!scene.tables;
  frame.hidden = tools.hidden = !scene.tables;
  showPanel(scene, table);
  if (sceneAddress !== drawnFor) {
    drawnFor = sceneAddress;
    showBars(scene, now, detail);
    if (scene.tables) showScene(scene, detail);
    else showOverview(scene.group);
  }
  select(table, now.column);
  if (table && document.activeElement === document.body) giveKeyboardTo(table);
}

/** Reports whether the key meant something to the page as a whole. */
function onPageKey(key: string): boolean {
  const now = state();
  const selected = tablesById.get(now.table ?? now.focus ?? "");
  if (key === "/") openSearch();
  else if (key === "?") help.showModal();
  else if (key === "p" && selected) openSearch(selected);
  else if (key === "Escape") change({ table: undefined, column: undefined });
  else if (now.focus && (key === "[" || key === "]")) change({ depth: String(Math.max(0, depthOf(now) + (key === "]" ? 1 : -1))) });
  else return false;
  return true;
}

function onKey(event: KeyboardEvent): void {
  // Ctrl with Alt is AltGr, which some keyboards need for the brackets.
  const isCommand = event.metaKey || event.ctrlKey !== event.altKey;
  if (palette.open || help.open || (isCommand && event.key !== "k")) return;
  if (onPageKey(isCommand ? "/" : event.key) || (!frame.hidden && onDiagramKey(event))) event.preventDefault();
}

const empty = tables.length === 0 && h("p", { class: "empty quiet" }, "There are no tables to show.");
document.body.append(topBar, h("main", {}, h("div", { class: "stage" }, tools, frame, overview, empty), panel), palette, help);
for (const dialog of [palette, help]) dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
document.addEventListener("keydown", onKey);
addEventListener("hashchange", render);
render();
if (frame.hidden) setTimeout(() => warmUp(sceneOf({ focus: everything.tables[0]?.id, depth: "2" })), 150);
