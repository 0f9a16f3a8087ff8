// The map: groups on a ring, joined by lines as heavy as the relationships between them.
import { shorten } from "./box";
import { count, svg } from "./dom";
import type { Group } from "./groups";
import type { Table } from "./schema";
import { href } from "./state";

const mostGroups = 48;
const mostLines = 160;
const ring = 168;

export type Ties = Map<Group, Map<Group, number>>;

export function tiesBetween(groups: Group[]): Ties {
  const homes = new Map<Table, Group>(groups.flatMap((group) => group.tables.map((table) => [table, group] as const)));
  const ties: Ties = new Map(groups.map((group) => [group, new Map()]));
  for (const [table, home] of homes) {
    for (const link of table.links) {
      const other = homes.get(link.child === table ? link.parent : link.child);
      if (other && other !== home) ties.get(home)!.set(other, (ties.get(home)!.get(other) ?? 0) + 1);
    }
  }
  return ties;
}

function pointAt(angle: number, distance: number): string {
  return `${(Math.cos(angle) * distance).toFixed(1)} ${(Math.sin(angle) * distance).toFixed(1)}`;
}

function drawLabel(name: string, angle: number, distance: number, isCrowded: boolean): SVGTextElement {
  const isLeft = Math.cos(angle) < -0.01;
  const isUpright = !isCrowded && Math.abs(Math.cos(angle)) < 0.2;
  const turn = isCrowded ? ` rotate(${(angle * 180) / Math.PI + (isLeft ? 180 : 0)})` : "";
  const transform = `translate(${pointAt(angle, distance + (isUpright ? 5 : 0))})${turn}`;
  return svg("text", { transform, "text-anchor": isUpright ? "middle" : isLeft ? "end" : "start" }, shorten(name, "small", isCrowded ? 92 : 100));
}

export function drawChart(all: Group[], ties: Ties): SVGSVGElement {
  const groups = all.slice(0, mostGroups);
  const angles = new Map(groups.map((group, at) => [group, (at / groups.length) * 2 * Math.PI - Math.PI / 2]));
  const pairs = groups
    .flatMap((a, at) => groups.slice(at + 1).map((b) => ({ a, b, strength: ties.get(a)!.get(b) ?? 0 })))
    .filter((pair) => pair.strength > 0)
    .sort((a, b) => b.strength - a.strength)
    .slice(0, mostLines);
  const isCrowded = groups.length > 18;
  const lines = pairs.map(({ a, b, strength }) => {
    const [from, to] = [angles.get(a)!, angles.get(b)!];
    const d = `M${pointAt(from, ring)}C${pointAt(from, ring * 0.45)} ${pointAt(to, ring * 0.45)} ${pointAt(to, ring)}`;
    const width = 0.8 + ((isCrowded ? 3 : 7) * strength) / Math.max(4, pairs[0]!.strength);
    return svg("path", { class: `hue-${a.hue}`, d, "stroke-width": width }, svg("title", {}, `${a.name} and ${b.name}: ${count(strength, "relationship")}`));
  });
  const largest = Math.max(...groups.map((group) => group.tables.length));
  const fullSize = Math.min(34, (Math.PI * ring) / groups.length - 1.5);
  const light = (group?: Group): void => pairs.forEach(({ a, b }, at) => lines[at]!.classList.toggle("faint", !!group && a !== group && b !== group));
  const dots = groups.map((group) => {
    const size = Math.max(4, fullSize * Math.sqrt(group.tables.length / largest));
    const angle = angles.get(group)!;
    return svg(
      "a",
      { href: href({ group: group.path }), class: `hue-${group.hue}`, tabindex: -1, onpointerenter: () => light(group), onpointerleave: () => light() },
      svg("title", {}, `${group.name}: ${count(group.tables.length, "table")}`),
      svg("circle", { r: size, transform: `translate(${pointAt(angle, ring)})` }),
      size >= 11 && svg("text", { class: "size", transform: `translate(${pointAt(angle, ring)})` }, String(group.tables.length)),
      drawLabel(group.name, angle, ring + size + 6, isCrowded),
    );
  });
  const height = isCrowded ? 580 : 480;
  return svg("svg", { class: "chart", viewBox: `-305 ${-height / 2} 610 ${height}`, role: "img", "aria-label": "The groups of tables, and the relationships between them" }, lines, dots);
}
