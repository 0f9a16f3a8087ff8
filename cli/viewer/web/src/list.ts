// Every table of a group on one page, to scan and to sort.
import { firstOf, h, replace, type Child } from "./dom";
import type { Group } from "./groups";
import { tag } from "./parts";
import { data, isDrawn, qualifier, type Table } from "./schema";
import { change, focusOn, href, state } from "./state";

export const list = h("div", { class: "list", tabindex: -1 });

const figures: Record<string, (table: Table) => number> = {
  Columns: (table) => table.columns.length,
  Parents: (table) => table.links.filter((link) => link.child === table).length,
  Children: (table) => table.links.filter((link) => link.parent === table).length,
  Indexes: (table) => table.indexes?.length ?? 0,
  Usages: (table) => table.usages?.length ?? 0,
  [data.isDiff ? "Changes" : "Drift"]: (table) => table.findings.filter(isDrawn).length,
};

function drawHeading(name: string, sort: string): Child {
  const order = name === sort && (name === "Name" ? "ascending" : "descending");
  return h("th", { "aria-sort": order }, h("button", { onclick: () => change({ sort: name }) }, name));
}

export function showList({ tables }: Group): void {
  const shown = Object.entries(figures).filter(([, of]) => tables.some((table) => of(table) > 0));
  const [sort, measure] = shown.find(([name]) => name === state().sort) ?? ["Name", () => 0];
  const rows = tables.map((table) => ({ table, figure: measure(table), name: table.id.toLowerCase() }));
  rows.sort((a, b) => b.figure - a.figure || (a.name < b.name ? -1 : 1));
  const isDescribed = tables.some((table) => table.description);
  const drawRow = ({ table }: { table: Table }): Child =>
    h(
      "tr",
      { class: `hue-${table.hue}` },
      h("td", {}, h("a", { href: href(focusOn(table.id)) }, qualifier(table) && h("span", { class: "quiet" }, `${qualifier(table)}.`), table.name), tag(table.kind !== "table" && table.kind)),
      shown.map(([, of]) => h("td", {}, String(of(table) || ""))),
      isDescribed && h("td", { class: "prose quiet" }, table.description),
    );
  const wasSorting = !!document.activeElement?.closest("th");
  const head = h("tr", {}, drawHeading("Name", sort), shown.map(([name]) => drawHeading(name, sort)), isDescribed && h("th", { class: "prose" }, "Description"));
  replace(list, h("table", {}, h("thead", {}, head), h("tbody", {}, firstOf(rows, drawRow, 100))));
  list.scrollTop = 0;
  ((wasSorting && list.querySelector<HTMLElement>("[aria-sort] button")) || list).focus();
}
