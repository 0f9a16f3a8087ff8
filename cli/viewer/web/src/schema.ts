import type { Column, Data, Finding, LinkData, TableData } from "./data";

export interface Table extends TableData {
  /** Unique, and as short as that allows: it stands for the table in the URL. */
  id: string;
  links: Link[];
  findings: Finding[];
  /** Picks the colour of the table's group. */
  hue: number;
}

export interface Link extends Omit<LinkData, "child" | "parent"> {
  child: Table;
  parent: Table;
  /** The foreign key may be null. */
  isOptional: boolean;
}

export const data: Data = JSON.parse(document.getElementById("data")?.textContent ?? "");

export const hasSeveralSchemas = new Set(data.tables.map((table) => table.schema).filter(Boolean)).size > 1;
export const hasSeveralDatabases = new Set(data.tables.map((table) => table.database)).size > 1;

export function qualifier(table: TableData): string {
  return [hasSeveralDatabases && table.database, hasSeveralSchemas && table.schema].filter(Boolean).join(".");
}

export const tablesById = new Map<string, Table>();

export const tables: Table[] = data.tables.map((table) => {
  let id = [qualifier(table), table.name].filter(Boolean).join(".");
  while (tablesById.has(id)) id += "'";
  const indexed: Table = Object.assign(table, { id, links: [], findings: [], hue: 0 });
  tablesById.set(id, indexed);
  return indexed;
});

const links: Link[] = data.links.map((link) => {
  const child = tables[link.child]!;
  return { ...link, child, parent: tables[link.parent]!, isOptional: link.from?.some((name) => columnOf(child, name)?.nullable) ?? false };
});

for (const link of links) {
  for (const table of new Set([link.child, link.parent])) table.links.push(link);
}

export function tableOf(finding: Finding): Table | undefined {
  return tables[finding.table ?? -1];
}

for (const finding of data.findings) {
  const table = tableOf(finding);
  table?.findings.push(finding);
  if (table && finding.rule === "drift/relationship" && finding.tone === "drift") {
    const drifted = table.links.find((link) => link.child === table && link.from?.some((name) => sameName(name, finding.column)));
    if (drifted) drifted.tone = "drift";
  }
}

/** Drift and changes are drawn; notes and other problems are only listed. */
export function isDrawn(finding: Finding): boolean {
  return finding.tone !== "note" && finding.tone !== "problem";
}

export function otherEnd(link: Link, table: Table): Table {
  return link.child === table ? link.parent : link.child;
}

export function sameName(a: string | undefined, b: string | undefined): boolean {
  return a?.toLowerCase() === b?.toLowerCase();
}

export function columnOf(table: Table, name: string | undefined): Column | undefined {
  return table.columns.find((column) => column.name === name) ?? table.columns.find((column) => sameName(column.name, name));
}

export function byConnections(a: Table, b: Table): number {
  return b.links.length - a.links.length;
}
