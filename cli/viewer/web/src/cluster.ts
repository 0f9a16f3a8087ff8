import { otherEnd, type Table } from "./schema";

interface Cluster {
  tables: Table[];
  degree: number;
}

/** Joins each cluster, smallest first, to the neighbour with which it most raises modularity, up to a size. */
export function cluster(tables: Table[], largest: number): Table[][] {
  const homes = new Map<Table, Cluster>(tables.map((table) => [table, { tables: [table], degree: table.links.length }]));
  const totalDegree = tables.reduce((sum, table) => sum + table.links.length, 0);

  function bestPartner(own: Cluster): Cluster | undefined {
    const ties = new Map<Cluster, number>();
    for (const table of own.tables) {
      for (const link of table.links) {
        const other = homes.get(otherEnd(link, table));
        if (other && other !== own && other.tables.length + own.tables.length <= largest) ties.set(other, (ties.get(other) ?? 0) + 1);
      }
    }
    let best: Cluster | undefined;
    let bestGain = 0;
    for (const [other, strength] of ties) {
      const gain = strength - (own.degree * other.degree) / totalDegree;
      if (gain > bestGain) [best, bestGain] = [other, gain];
    }
    return best;
  }

  for (let joined = true; joined; ) {
    joined = false;
    const grown = new Set<Cluster>();
    for (const own of [...new Set(homes.values())].sort((a, b) => a.degree - b.degree)) {
      const partner = grown.has(own) ? undefined : bestPartner(own);
      if (!partner) continue;
      for (const table of own.tables) homes.set(table, partner);
      partner.tables.push(...own.tables);
      partner.degree += own.degree;
      grown.add(partner);
      joined = true;
    }
  }
  return [...new Set(homes.values())].map((found) => found.tables);
}
