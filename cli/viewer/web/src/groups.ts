import { cluster } from "./cluster";
import { groupBy } from "./dom";
import { byConnections, tables, type Table } from "./schema";

/** More tables than this are too many to read in one diagram, or to lay out within a click. */
export const drawable = 40;
const hues = 8;

export interface Group {
  name: string;
  /** The names from the top down, as the URL holds them. */
  path: string;
  kind: "database" | "schema" | "prefix" | "cluster";
  /** The best connected come first. */
  tables: Table[];
  hue: number;
  parent?: Group;
  parts?: Group[];
}

export const everything: Group = { name: "Overview", path: "", kind: "database", tables: tables.toSorted(byConnections), hue: 0 };

function prefixOf(table: Table): string {
  return /^([\p{L}\d]+)_./u.exec(table.name)?.[1] ?? "";
}

/** Prefixes stand in for schemas where nearly all tables have one, as in Catalog_Product. */
function byPrefix(members: Table[]): Map<string, Table[]> | undefined {
  const groups = groupBy(members, prefixOf);
  const shared = [...groups].filter(([prefix, group]) => prefix && group.length >= 2);
  const covered = shared.reduce((sum, [, group]) => sum + group.length, 0);
  if (shared.length < 2 || covered < 0.8 * members.length || covered < 3.5 * shared.length) return undefined;
  const named = new Map(shared);
  return groupBy(members, (table) => (named.has(prefixOf(table)) ? prefixOf(table) : "Other tables"));
}

function byCluster(members: Table[]): Map<string, Table[]> {
  const groups = new Map<string, Table[]>();
  const rest: Table[] = [];
  for (const found of cluster(members, drawable)) {
    if (found.length < 4) rest.push(...found);
    else groups.set(found.sort(byConnections)[0]!.name, found);
  }
  rest.sort((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1));
  const pages = Math.ceil(rest.length / drawable);
  for (let page = 0; page < pages; page++) {
    groups.set(pages > 1 ? `Other tables ${page + 1}` : "Other tables", rest.slice(page * drawable, (page + 1) * drawable).sort(byConnections));
  }
  return groups;
}

function split(members: Table[]): [Group["kind"], Map<string, Table[]>] {
  const databases = groupBy(members, (table) => table.database ?? "Other tables");
  if (databases.size > 1) return ["database", databases];
  const schemas = groupBy(members, (table) => table.schema ?? "Default schema");
  if (schemas.size > 1) return ["schema", schemas];
  if (members.length <= drawable) return ["schema", schemas];
  const prefixes = byPrefix(members);
  return prefixes ? ["prefix", prefixes] : ["cluster", byCluster(members)];
}

export function partsOf(group: Group): Group[] {
  if (!group.parts) {
    const [kind, parts] = split(group.tables);
    const isRest = (name: string): number => Number(name.startsWith("Other tables"));
    group.parts = [...parts]
      .sort(([aName, a], [bName, b]) => isRest(aName) - isRest(bName) || b.length - a.length)
      .map(([name, members], place) => ({
        name,
        kind,
        path: (group.path && `${group.path}/`) + name.replaceAll("/", "∕"),
        tables: members,
        hue: (group.hue + place) % hues,
        parent: group,
      }));
  }
  return group.parts;
}

export function findGroup(path: string, within = everything): Group {
  const part = path && path !== within.path && partsOf(within).find((candidate) => `${path}/`.startsWith(`${candidate.path}/`));
  return part ? findGroup(path, part) : within;
}

for (const part of partsOf(everything)) {
  for (const table of part.tables) table.hue = part.hue;
}
