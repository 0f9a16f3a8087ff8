// What stands in for a diagram that would be too large: search, a map, and a card for each group.
import { drawChart, tiesBetween } from "./chart";
import { count, firstOf, h, replace, type Child } from "./dom";
import { everything, partsOf, type Group } from "./groups";
import { icon } from "./icons";
import { openSearch } from "./palette";
import { drawableOnRequest } from "./scene";
import { data, isDrawn, type Table } from "./schema";
import { focusOn, href } from "./state";

export const overview = h("div", { class: "overview", tabindex: -1 });

const namesPerCard = 5;

function findingsIn(tables: Table[]): number {
  return tables.reduce((sum, table) => sum + table.findings.filter(isDrawn).length, 0);
}

function sizeOf(tables: Table[]): string {
  const views = tables.filter((table) => table.kind === "view").length;
  return [views < tables.length && count(tables.length - views, "table"), views > 0 && count(views, "view")].filter(Boolean).join(", ");
}

function drawCard(group: Group): Child {
  const address = href({ group: group.path });
  const findings = findingsIn(group.tables);
  const left = group.tables.length - namesPerCard;
  return h(
    "section",
    { class: `card hue-${group.hue}` },
    h(
      "a",
      { class: "card-head", href: address },
      h("h3", {}, group.name),
      findings > 0 && h("span", { class: `count tone-${data.isDiff ? "changed" : "drift"}`, title: count(findings, data.isDiff ? "change" : "disagreement") }, String(findings)),
      h("span", { class: "quiet" }, sizeOf(group.tables)),
    ),
    group.tables
      .slice(0, namesPerCard)
      .map((table) => h("a", { href: href(focusOn(table.id)) }, h("span", {}, table.name), table.links.length > 0 && h("span", { class: "quiet" }, count(table.links.length, "link")))),
    left > 0 && h("a", { class: "quiet", href: href({ view: "list", group: group.path }) }, `and ${left} more`),
  );
}

function figure(number: number, noun: string): Child {
  const [digits, ...words] = count(number, noun).split(" ");
  return number > 0 && h("div", {}, h("strong", {}, digits), h("span", { class: "quiet" }, words.join(" ")));
}

function drawIntroduction(group: Group): Child {
  const { tables } = group;
  const views = tables.filter((table) => table.kind === "view").length;
  const sum = (of: (table: Table) => number): number => tables.reduce((total, table) => total + of(table), 0);
  const findings = findingsIn(tables);
  return h(
    "div",
    { class: "introduction" },
    h("h2", {}, group === everything ? data.title : group.name),
    h(
      "div",
      { class: "figures" },
      figure(tables.length - views, "table"),
      figure(views, "view"),
      figure(sum((table) => table.columns.length), "column"),
      figure(sum((table) => table.links.filter((link) => link.child === table).length), "relationship"),
    ),
    h("button", { class: "search large", onclick: () => openSearch() }, icon("search"), h("span", {}, "Find a table or column"), h("kbd", {}, "/")),
    h(
      "div",
      { class: "actions" },
      tables.length <= drawableOnRequest && h("a", { class: "button", href: href({ view: "all", group: group.path }) }, icon("table"), `Draw all ${tables.length}`),
      h("a", { class: "button", href: href({ view: "list", group: group.path }) }, icon("list"), "List them"),
      findings > 0 && h("a", { class: "button", href: href({ view: "findings" }) }, `See ${count(findings, data.isDiff ? "change" : "disagreement")}`),
    ),
  );
}

export function showOverview(group: Group): void {
  const parts = partsOf(group);
  const kinds = { database: "Databases", schema: "Schemas", prefix: "Groups by prefix", cluster: "Clusters of related tables" };
  replace(
    overview,
    h("div", { class: "hero" }, drawIntroduction(group), drawChart(parts, tiesBetween(parts))),
    h("h2", { class: "kind" }, kinds[parts[0]!.kind], h("span", { class: "quiet" }, String(parts.length))),
    h("div", { class: "cards" }, firstOf(parts, drawCard, 48)),
  );
  overview.scrollTop = 0;
  // The keyboard scrolls only what has the focus.
  overview.focus({ preventScroll: true });
}
