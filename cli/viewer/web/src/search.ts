import type { Column } from "./data";
import { byConnections, tables, type Table } from "./schema";

export interface Hit {
  table: Table;
  column?: Column;
  score: number;
}

const mostHits = 40;

function startsWord(name: string, at: number): boolean {
  const [before, letter] = [name[at - 1], name[at]!];
  return before === undefined || "_ .-".includes(before) || (letter !== letter.toLowerCase() && before === before.toLowerCase());
}

/** Returns where the term's letters stand in the name: together if they can, and otherwise at the starts of words. */
export function match(term: string, name: string): number[] | undefined {
  const lower = name.toLowerCase();
  const start = lower.indexOf(term);
  if (start >= 0) return Array.from(term, (_, at) => start + at);
  return scatter(term, name, lower, false) && (scatter(term, name, lower, true) ?? scatter(term, name, lower, false));
}

function scatter(term: string, name: string, lower: string, atWords: boolean): number[] | undefined {
  const places: number[] = [];
  let from = 0;
  for (const letter of term) {
    let at = lower.indexOf(letter, from);
    while (atWords && at > from && at < name.length && !startsWord(name, at)) at = lower.indexOf(letter, at + 1);
    if (at < 0 || at >= name.length) return undefined;
    places.push(at);
    from = at + 1;
  }
  return places;
}

/** Is 0 where the name does not match. */
function score(term: string, name: string): number {
  const places = match(term, name);
  if (!places) return 0;
  let total = name.length === term.length ? 200 : 100;
  places.forEach((at, index) => {
    if (at !== (places[index - 1] ?? -1) + 1) total -= startsWord(name, at) ? 8 : 24;
  });
  return Math.max(1, total - (name.length - term.length) / 2);
}

/** The last word of a query is the name that is wanted; those before it narrow its table or schema. */
export function termsOf(query: string): string[] {
  return query.toLowerCase().split(/[\s.]+/).filter(Boolean);
}

export function search(query: string, withColumns: boolean): Hit[] {
  const terms = termsOf(query);
  const last = terms.at(-1);
  if (!last) return tables.toSorted(byConnections).slice(0, mostHits).map((table) => ({ table, score: 0 }));
  const hits: Hit[] = [];
  const whole = terms.join("");
  // Columns repeat their names a great deal.
  const columnScores = new Map<string, number>();
  for (const table of tables) {
    const owners = terms.slice(0, -1).map((term) => Math.max(score(term, table.name), score(term, table.id)));
    const inSchema = terms.slice(0, -1).every((term) => match(term, table.id.slice(0, -table.name.length)));
    const own = Math.max(score(whole, table.name), terms.length > 1 && inSchema ? score(last, table.name) : 0, score(whole, table.id) / 2);
    if (own > 0) hits.push({ table, score: own + 20 + Math.min(5, table.links.length / 4) });
    if (!withColumns || owners.includes(0)) continue;
    const weight = owners.length > 0 ? Math.min(...owners) / 130 : 0.55;
    for (const column of table.columns) {
      if (!columnScores.has(column.name)) columnScores.set(column.name, score(last, column.name));
      const found = columnScores.get(column.name)!;
      if (found > 0) hits.push({ table, column, score: found * weight + Number(column.isPrimaryKey ?? false) });
    }
  }
  return hits.sort((a, b) => b.score - a.score).slice(0, mostHits);
}
