// The search dialog.
import { classes, count, h, replace, type Child } from "./dom";
import { icon } from "./icons";
import { qualifier, type Table } from "./schema";
import { match, search, termsOf, type Hit } from "./search";
import { focusOn, go } from "./state";

const input = h("input", { type: "text", role: "combobox", "aria-controls": "hits", "aria-expanded": "true", autocomplete: "off", spellcheck: "false" });
const list = h("ul", { id: "hits", role: "listbox" });
export const palette = h("dialog", { class: "palette", "aria-label": "Search" }, h("label", {}, icon("search"), input, h("kbd", {}, "Esc")), list);

let hits: Hit[] = [];
let active = 0;
/** Set while the dialog asks for the other end of a join path. */
let pathStart: Table | undefined;

function emphasised(name: string): Child {
  const terms = termsOf(input.value);
  const places = new Set(match(terms.join(""), name) ?? match(terms.at(-1) ?? "", name));
  const runs: Child[] = [];
  for (let start = 0, end = 1; start < name.length; end++) {
    if (end < name.length && places.has(end) === places.has(start)) continue;
    runs.push(places.has(start) ? h("mark", {}, name.slice(start, end)) : name.slice(start, end));
    start = end;
  }
  return runs;
}

function drawHit(hit: Hit, at: number): Child {
  const { table, column } = hit;
  const owner = column ? table.id : qualifier(table);
  return h(
    "li",
    { id: `hit-${at}`, role: "option", class: classes(`hue-${table.hue}`), onclick: () => choose(hit), onpointermove: () => activate(at) },
    icon(column ? "column" : "table"),
    h("span", { class: "what" }, owner && h("span", { class: "quiet" }, `${owner}.`), emphasised((column ?? table).name)),
    h("span", { class: "quiet" }, column ? (column.type ?? (column.computed && "computed")) : table.kind === "table" ? count(table.columns.length, "column") : table.kind),
  );
}

function activate(at: number): void {
  list.children[active]?.setAttribute("aria-selected", "false");
  active = at;
  list.children[at]?.setAttribute("aria-selected", "true");
  input.setAttribute("aria-activedescendant", `hit-${at}`);
}

function update(): void {
  hits = search(input.value, !pathStart).filter((hit) => hit.table !== pathStart);
  replace(list, hits.length > 0 ? hits.map(drawHit) : h("li", { class: "quiet" }, "Nothing has such a name."));
  list.scrollTop = 0;
  activate(0);
}

function choose({ table, column }: Hit): void {
  palette.close();
  go(pathStart ? { focus: pathStart.id, to: table.id } : focusOn(table.id, column?.name));
}

export function openSearch(from?: Table): void {
  pathStart = from;
  input.value = "";
  input.placeholder = from ? `Join ${from.name} to…` : "Find a table or column";
  input.setAttribute("aria-label", input.placeholder);
  palette.showModal();
  update();
}

input.addEventListener("input", update);
input.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const hit = hits[active];
  if (!hit || event.isComposing || (!step && event.key !== "Enter")) return;
  event.preventDefault();
  if (!step) return choose(hit);
  activate((active + step + hits.length) % hits.length);
  list.children[active]?.scrollIntoView({ block: "nearest" });
});
