import { otherEnd, type Link, type Table } from "./schema";

export interface Step {
  link: Link;
  from: Table;
  to: Table;
}

/**
 * Finds the fewest joins. Among equals it avoids going up to a table and down again, which pairs rows
 * that merely share a parent.
 */
export function shortestPath(start: Table, goal: Table): Step[] | undefined {
  const routes = new Map<Table, { last?: Step; length: number; turns: number }>([[start, { length: 0, turns: 0 }]]);
  for (const [from, route] of routes) {
    for (const link of from.links) {
      const to = otherEnd(link, from);
      const turns = route.turns + Number(route.last?.link.parent === from && link.parent === from);
      const known = routes.get(to);
      if (!known || (known.length === route.length + 1 && turns < known.turns)) {
        routes.set(to, { last: { link, from, to }, length: route.length + 1, turns });
      }
    }
  }
  if (!routes.has(goal)) return undefined;
  const steps: Step[] = [];
  for (let step = routes.get(goal)?.last; step; step = routes.get(step.from)?.last) steps.unshift(step);
  return steps;
}

function quote(name: string, dialect: string | undefined): string {
  if (dialect === "mysql") return `\`${name.replaceAll("`", "``")}\``;
  if (dialect === "postgres" || dialect === "sqlite") return `"${name.replaceAll('"', '""')}"`;
  return `[${name.replaceAll("]", "]]")}]`;
}

export function joinSQL(start: Table, steps: Step[]): string {
  const name = (text: string): string => quote(text, start.dialect);
  const source = (table: Table, place: number): string => `${table.schema ? `${name(table.schema)}.` : ""}${name(table.name)} t${place}`;
  const joins = steps.map(({ link, from, to }, place) => {
    const [near, far] = link.child === from ? [link.from, link.to] : [link.to, link.from];
    const isKnown = near && near.length === far?.length && link.type !== "many-to-many";
    const condition = isKnown
      ? near.map((column, at) => `t${place + 1}.${name(far[at]!)} = t${place}.${name(column)}`).join("\n AND ")
      : "/* no source names the columns */";
    return `JOIN ${source(to, place + 1)}\n  ON ${condition}`;
  });
  return ["SELECT *", `FROM ${source(start, 0)}`, ...joins].join("\n");
}
