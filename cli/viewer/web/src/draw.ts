import { headHeight, iconWidth, measure, padding, rowHeight, shorten, sidesHeight, type Box, type Row } from "./box";
import type { Side } from "./data";
import { classes, count, svg, type Child } from "./dom";
import { outlines } from "./icons";
import { drawPoster } from "./poster";
import { data, type Link } from "./schema";

const radius = 8;

function drawSides(sides: Side[], y: number, width: number): Child {
  const cell = (width - 2 * padding - 4) / 2;
  return sides.map((side, at) => {
    const x = padding + at * (cell + 4);
    return [
      svg("rect", { class: "side", x, y: y - 1, width: cell, height: sidesHeight - 3, rx: 4 }),
      svg("text", { class: "side-label", x: x + 7, y: y + 11 }, shorten(side.label, "small", (cell - 14) / 0.87)),
      svg("text", { class: classes("side-value", !side.value && "absent"), x: x + 7, y: y + 26 }, shorten(side.value || "absent", "small", cell - 14)),
    ];
  });
}

function drawRow(row: Row, width: number): SVGGElement {
  const { column } = row;
  const mark = column.isPrimaryKey ? "key" : column.isForeignKey ? "link" : undefined;
  const baseline = row.y + 16;
  return svg(
    "g",
    { class: classes("row", row.tone && `tone-${row.tone}`, row.isGhost && "ghost", column.isPrimaryKey && "primary"), "data-column": column.name },
    svg("rect", { class: "band", x: 1, y: row.y, width: width - 2, height: rowHeight + row.sides.length * sidesHeight }),
    mark && svg("path", { class: `mark mark-${mark}`, d: outlines[mark], transform: `translate(${padding - 1} ${row.y + 4.5}) scale(.875)` }),
    svg("text", { class: "name", x: padding + iconWidth, y: baseline }, row.name),
    svg("text", { class: "type", x: width - padding, y: baseline }, row.type),
    row.sides.map((sides, at) => drawSides(sides, row.y + rowHeight + at * sidesHeight, width)),
  );
}

function drawHead({ table, width, height, title, caption, badge }: Box): Child {
  const badgeWidth = badge ? Math.max(18, measure(badge, "small") + 12) : 0;
  const badgeLeft = width - padding + 3 - badgeWidth;
  const corner = `a${radius} ${radius} 0 0 1 ${radius}`;
  return [
    height === headHeight
      ? svg("rect", { class: "head", width, height, rx: radius })
      : svg("path", { class: "head", d: `M0 ${headHeight}V${radius}${corner} -${radius}H${width - radius}${corner} ${radius}V${headHeight}z` }),
    svg("text", { class: "title", x: padding, y: 23 }, title),
    caption && svg("text", { class: "caption", x: badge ? badgeLeft - 6 : width - padding, y: 23 }, caption),
    badge &&
      svg(
        "g",
        { class: `badge tone-${table.tone ?? (data.isDiff ? "changed" : "drift")}` },
        svg("rect", { x: badgeLeft, y: 9, width: badgeWidth, height: 18, rx: 9 }),
        svg("text", { x: badgeLeft + badgeWidth / 2, y: 22 }, badge),
      ),
  ];
}

function drawFooter({ width, height, footer }: Box): Child {
  return svg(
    "g",
    { class: "footer" },
    svg("rect", { class: "band", x: 1, y: height - rowHeight - 1, width: width - 2, height: rowHeight, rx: radius }),
    svg("text", { x: padding + iconWidth, y: height - 9 }, footer),
  );
}

export function drawBox(box: Box): SVGGElement {
  const { table, width, height } = box;
  return svg(
    "g",
    {
      class: classes("table", `hue-${table.hue}`, `kind-${table.kind}`, table.tone ? `whole tone-${table.tone}` : box.badge && `marked tone-${data.isDiff ? "changed" : "drift"}`),
      transform: `translate(${box.x} ${box.y})`,
      tabindex: 0,
      role: "button",
      "aria-label": `${table.id}, ${table.kind}, ${count(table.columns.length, "column")}`,
      "data-table": table.id,
    },
    svg("rect", { class: "shade", y: 2, width, height, rx: radius }),
    svg("rect", { class: "body", width, height, rx: radius }),
    svg("g", { class: "content" }, drawHead(box), box.rows.map((row) => drawRow(row, width)), box.footer && drawFooter(box)),
    drawPoster(box, radius),
    svg("rect", { class: "frame", width, height, rx: radius }),
  );
}

export function describeLink(link: Link): string {
  const end = (name: string, columns: string[] | undefined): string => (columns ? `${name} (${columns.join(", ")})` : name);
  return `${end(link.child.name, link.from)} → ${end(link.parent.name, link.to)}`;
}

export function drawLink(link: Link): SVGGElement {
  return svg(
    "g",
    { class: classes("link", link.isLogical && "logical", link.tone && `toned tone-${link.tone}`) },
    svg("path", { class: "line" }),
    svg("path", { class: "feet" }),
    svg("title", {}, [link.name, describeLink(link), link.description].filter(Boolean).join("\n")),
  );
}
