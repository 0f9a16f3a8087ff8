import { h, type Child } from "./dom";
import { icon } from "./icons";

const keys: [string, string][] = [
  ["/", "Find a table or column; “orders.total” narrows it"],
  ["Tab ← ↑ → ↓", "Go from table to table, or pan"],
  ["Enter", "Show a table's details; again, its neighbours"],
  ["Tab", "From the selected table, go into its details"],
  ["Shift ←", "Move a table"],
  ["e", "Unfold all of a table's columns, or fold them again"],
  ["[ ]", "Fewer or more neighbours"],
  ["p", "Find the join path from the selected table"],
  ["l", "List the tables"],
  ["+ - 0", "Zoom in, zoom out, fit"],
  ["Esc", "Close the panel"],
];

const symbols: [Child, string][] = [
  [icon("key"), "Part of the primary key"],
  [icon("link"), "Part of a foreign key"],
  [h("code", {}, "→ T"), "Refers to a table that is not in this diagram"],
  [h("code", {}, "int?"), "May be null"],
  [h("span", { class: "count tone-drift" }, "2"), "Places where the sources disagree; the winner's value is on the left"],
];

export const help = h(
  "dialog",
  { class: "help", "aria-label": "Keys and symbols" },
  h("h2", {}, "Keys"),
  h("dl", {}, keys.map(([names, meaning]) => [h("dt", {}, names.split(" ").map((name) => h("kbd", {}, name))), h("dd", {}, meaning)])),
  h("h2", {}, "Symbols"),
  h("dl", {}, symbols.map(([symbol, meaning]) => [h("dt", {}, symbol), h("dd", {}, meaning)])),
);
