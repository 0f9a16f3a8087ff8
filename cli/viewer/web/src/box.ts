// What a table's box holds, and how large it is.
import type { Column, Finding, Side, Tone } from "./data";
import { count, groupBy } from "./dom";
import { isDrawn, qualifier, type Link, type Table } from "./schema";

export const headHeight = 36;
export const rowHeight = 23;
export const sidesHeight = 36;
export const padding = 12;
export const iconWidth = 20;
const widest = 420;
/** "Auto" folds a table that has more columns than this. */
const mostRows = 24;

export type Detail = "auto" | "all" | "keys" | "none";

export interface Row {
  column: Column;
  name: string;
  type: string;
  y: number;
  tone?: Tone;
  /** The row is no column of the table: only a source that lost has it, or it stands for a key, an index or the table itself. */
  isGhost?: boolean;
  /** Values that differ, drawn under the row. */
  sides: Side[][];
}

export interface Box {
  table: Table;
  title: string;
  /** The schema, or the kind where that is not "table". */
  caption: string;
  badge: string;
  rows: Row[];
  footer: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

const context = document.createElement("canvas").getContext("2d")!;
const family = getComputedStyle(document.body).fontFamily;
const fonts = { title: `600 14px ${family}`, name: `600 13px ${family}`, small: `12px ${family}` };
const letterWidths = { title: new Map<string, number>(), name: new Map<string, number>(), small: new Map<string, number>() };
type Font = keyof typeof fonts;

/** Adds up the widths of letters, which is near enough and far quicker than measuring each text. */
export function measure(text: string, font: Font): number {
  let total = 0;
  for (const letter of text) {
    let width = letterWidths[font].get(letter);
    if (width === undefined) {
      context.font = fonts[font];
      letterWidths[font].set(letter, (width = context.measureText(letter).width));
    }
    total += width;
  }
  return total;
}

export function shorten(text: string, font: Font, room: number): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").slice(0, 120);
  let width = measure(line, font);
  if (width <= room + 1) return line;
  const letters = [...line];
  while (letters.length > 0 && width + measure("…", font) > room) width -= measure(letters.pop()!, font);
  return `${letters.join("")}…`;
}

function typeOf(column: Column): string {
  return (column.type ?? (column.computed ? "computed" : "")) + (column.nullable && column.type ? "?" : "");
}

function rowOf(column: Column, findings: Finding[], type: string, isGhost = false): Row {
  const sides = findings.flatMap((finding) => (finding.sides ? [finding.sides] : [])).slice(0, 3);
  return { column, name: shorten(column.name, "name", 230), type: shorten(type, "small", 140), y: 0, tone: findings[0]?.tone, isGhost, sides };
}

function rowsOf(table: Table, detail: Detail, links: Link[]): Row[] {
  if (detail === "none") return [];
  const drawn = groupBy(table.findings.filter((finding) => finding.column && isDrawn(finding)), (finding) => finding.column!.toLowerCase());
  const joined = new Set(links.flatMap((link) => [link.child === table && link.from, link.parent === table && link.to]).flatMap((names) => names || []));
  const matters = (column: Column): boolean => column.isPrimaryKey || column.isForeignKey || joined.has(column.name) || drawn.has(column.name.toLowerCase());
  const needed = table.columns.filter(matters).length;
  let spare = { all: Infinity, auto: mostRows - needed, keys: needed === 0 ? 3 : 0 }[detail];
  if (table.columns.length === needed + spare + 1) spare++;
  // Where only keys are drawn, one that has no line says where it leads.
  const leaving = detail === "keys" ? table.links.filter((link) => link.child === table && !links.includes(link)) : [];
  const targets = new Map(leaving.flatMap((link) => link.from?.map((name) => [name, `→ ${link.parent.name}`] as const) ?? []));
  const rows = table.columns
    .filter((column) => matters(column) || spare-- > 0)
    .map((column) => rowOf(column, drawn.get(column.name.toLowerCase()) ?? [], (!joined.has(column.name) && targets.get(column.name)) || typeOf(column)));
  for (const column of table.columns) drawn.delete(column.name.toLowerCase());
  const extraColumns = [...drawn.values()].slice(0, mostRows).map((findings) => rowOf({ name: findings[0]!.column! }, findings, "", true));
  const ofTable = table.findings.filter((finding) => !finding.column && finding.sides && isDrawn(finding)).slice(0, 3);
  return [...rows, ...extraColumns, ...ofTable.map((finding) => rowOf({ name: finding.rule.replace("drift/", "").replaceAll("-", " ") }, [finding], "", true))];
}

function rowWidth(row: Row): number {
  const sides = row.sides.flat().map((side) => 2 * (Math.max(measure(side.value, "small"), 0.87 * measure(side.label, "small")) + 16) + 4);
  return Math.max(iconWidth + measure(row.name, "name") + 20 + measure(row.type, "small"), ...sides.map((width) => Math.min(width, 280)));
}

export function boxOf(table: Table, detail: Detail, links: Link[], withQualifier = false, isOpen = false): Box {
  const rows = rowsOf(table, isOpen ? "all" : detail, links);
  const left = table.columns.length - rows.filter((row) => !row.isGhost).length;
  const footer = isOpen ? "fewer columns" : left > 0 && detail !== "none" ? count(left, "more column") : "";
  let height = headHeight + (rows.length > 0 ? 4 : 0);
  for (const row of rows) {
    row.y = height;
    height += rowHeight + row.sides.length * sidesHeight;
  }
  height += (footer ? rowHeight - 3 : 0) + (rows.length > 0 ? 4 : 0);

  const title = shorten(table.name, "title", 280);
  const caption = shorten([withQualifier && qualifier(table), table.kind !== "table" && table.kind].filter(Boolean).join(" · "), "small", 130);
  const marks = table.findings.filter(isDrawn).length;
  const badge = table.tone ?? (marks > 0 ? String(marks) : "");
  const head = measure(title, "title") + (caption ? measure(caption, "small") + 14 : 0) + (badge ? measure(badge, "small") + 24 : 0);
  const width = Math.max(140, head, Math.min(widest, Math.max(0, ...rows.map(rowWidth)))) + 2 * padding;
  return { table, title, caption, badge, rows, footer, x: 0, y: 0, width: Math.ceil(width), height };
}
