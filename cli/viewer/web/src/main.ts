import { details, showBars, tools, topBar } from "./bars";
import type { Detail } from "./box";
import { clearScene, frame, giveKeyboardTo, rememberMoves, select, showScene, warmUp } from "./diagram";
import { count, h } from "./dom";
import { onDiagramKey } from "./gestures";
import { drawable, everything } from "./groups";
import { help } from "./help";
import { list, showList } from "./list";
import { overview, showOverview } from "./overview";
import { openSearch, palette } from "./palette";
import { panel, showPanel } from "./panel";
import { depthOf, sceneOf, type Scene } from "./scene";
import { tables, tablesById, type Table } from "./schema";
import { change, go, href, state, word, words, type State } from "./state";

/** The state that the stage was drawn for. Selecting a table keeps the diagram as the user arranged it. */
let drawnFor: State | undefined;
let lastSelected: Table | undefined;
const waiting = h("p", { class: "empty quiet", role: "status", hidden: true });

function addressOfScene(of: State): string {
  return href({ ...of, table: undefined, column: undefined, moved: undefined, shape: undefined });
}

/** Returns the table whose columns were folded or unfolded, if nothing else differs. */
function unfolded(before: State, now: State): Table | undefined {
  if (addressOfScene({ ...before, open: undefined }) !== addressOfScene({ ...now, open: undefined })) return undefined;
  const [was, is] = [words(before.open), words(now.open)];
  return tables.find(({ id }) => was.includes(word(id)) !== is.includes(word(id)));
}

function showSelection(anchor?: Table): void {
  const now = state();
  const table = tablesById.get(now.table ?? "");
  select(table, now.column, !anchor);
  // Drawing and closing the panel both remove what had the keyboard.
  const wanted = anchor ?? table ?? lastSelected;
  lastSelected = table;
  if (wanted && document.activeElement === document.body) giveKeyboardTo(wanted);
  if (!frame.hidden && waiting.hidden) rememberMoves();
}

/** A diagram that is too large to lay out within a click first says that it is on its way. */
function showDiagram(scene: Scene, detail: Detail, anchor?: Table): void {
  const wanted = drawnFor;
  function draw(): void {
    if (wanted !== drawnFor) return;
    waiting.hidden = true;
    showScene(scene, detail, anchor);
    showSelection(anchor);
  }
  const size = scene.tables?.length ?? 0;
  if (size <= drawable) return draw();
  clearScene();
  Object.assign(waiting, { hidden: false, textContent: `Laying out ${count(size, "table")}…` });
  requestAnimationFrame(() => setTimeout(draw));
}

function render(): void {
  const now = state();
  const scene = sceneOf(now);
  list.hidden = !scene.listsTables;
  overview.hidden = !!scene.tables || !list.hidden;
  frame.hidden = tools.hidden = !scene.tables;
  showPanel(scene, tablesById.get(now.table ?? ""));
  if (drawnFor && addressOfScene(now) === addressOfScene(drawnFor)) return showSelection();

  const anchor = drawnFor && unfolded(drawnFor, now);
  const detail = details.find((known) => known === now.columns) ?? "auto";
  drawnFor = now;
  waiting.hidden = true;
  showBars(scene, now, detail);
  if (scene.tables) showDiagram(scene, detail, anchor);
  else if (scene.listsTables) showList(scene.group);
  else showOverview(scene.group);
}

/** Reports whether the key meant something to the page as a whole. */
function onPageKey(key: string): boolean {
  const now = state();
  const selected = tablesById.get(now.table ?? now.focus ?? "");
  if (key === "/") openSearch();
  else if (key === "?") help.showModal();
  else if (key === "l") go({ view: "list", group: now.group });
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
document.body.append(topBar, h("main", {}, h("div", { class: "stage" }, tools, frame, overview, list, waiting, empty), panel), palette, help);
for (const dialog of [palette, help]) dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
document.addEventListener("keydown", onKey);
addEventListener("hashchange", render);
render();
if (frame.hidden) setTimeout(() => warmUp(sceneOf({ focus: everything.tables[0]?.id, depth: "2" })), 150);
