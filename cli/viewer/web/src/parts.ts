// Small pieces that the panels share.
import type { Finding, Place } from "./data";
import { classes, firstOf, h, type Child } from "./dom";
import { icon } from "./icons";
import { sceneOf } from "./scene";
import { qualifier, tableOf, type Table } from "./schema";
import { focusOn, href, state, type State } from "./state";

export function place({ file, line }: Place): Child {
  const folders = (line ? `${file}:${line}` : file)?.split(/(?<=\/)/);
  return file && h("span", { class: "place" }, folders?.map((folder) => [folder, h("wbr")]));
}

export function tag(text: string | false | undefined): Child {
  return text && h("span", { class: "tag" }, text);
}

export function section<T>(title: string, items: T[] | undefined, draw: (item: T) => Child, limit?: number): Child {
  if (!items?.length) return undefined;
  return h("details", { open: true }, h("summary", {}, title, h("span", { class: "quiet" }, String(items.length))), firstOf(items, draw, limit));
}

export function item(...children: Child[]): HTMLElement {
  return h("div", { class: "item" }, children);
}

export function heading(title: string, above: string, closed: State): Child {
  return h(
    "header",
    {},
    h("div", {}, above && h("p", { class: "quiet" }, above), h("h2", {}, title)),
    h("a", { class: "button plain", href: href(closed), "aria-label": "Close the panel" }, icon("close")),
  );
}

let drawn: { address: string; tables: Set<Table> } | undefined;

/** Selects the table if it is in the diagram, and otherwise goes to it. */
export function tableLink(table: Table, column?: string): Child {
  if (drawn?.address !== location.hash) drawn = { address: location.hash, tables: new Set(sceneOf(state()).tables) };
  const next = drawn.tables.has(table) ? { ...state(), table: table.id, column } : focusOn(table.id, column);
  return h("a", { href: href(next) }, [qualifier(table), table.name, column].filter(Boolean).join("."));
}

export function drawFinding(finding: Finding, withTable: boolean): Child {
  const table = withTable ? tableOf(finding) : undefined;
  const hasPlaces = finding.sides?.some((side) => side.file);
  const subject = table ? tableLink(table, finding.column) : finding.column;
  return h(
    "div",
    { class: `item finding tone-${finding.tone}` },
    h("div", { class: "line" }, subject && h("strong", {}, subject), h("span", { class: "rule" }, finding.rule)),
    // A drift's message only says in words what its two sides show.
    (!hasPlaces || !finding.column) && h("p", {}, finding.message),
    finding.sides &&
      h(
        "div",
        { class: "sides", title: finding.message },
        finding.sides.map((side) => h("div", {}, h("code", { class: classes(!side.value && "absent") }, side.value || "absent"), place(side) || h("span", { class: "place" }, side.label))),
      ),
    finding.warning && h("p", { class: "breaking" }, `Breaking: ${finding.warning}`),
    !hasPlaces && place(finding),
  );
}
