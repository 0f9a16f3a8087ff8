// From afar, rows cannot be read, so a table shows only its name, as large as fits.
import { measure, padding, shorten, type Box } from "./box";
import { svg } from "./dom";

const titleSize = 14;
const sizes = [34, 30, 26, 22, 18];
const leading = 1.1;

function wrap(words: string[], room: number): string[] {
  const lines: string[] = [];
  for (const word of words) {
    const joined = (lines.at(-1) ?? "") + word;
    if (lines.length > 0 && measure(joined, "title") <= room) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines;
}

function fit({ table, title, width, height }: Box): { size: number; lines: string[] } {
  const words = shorten(table.name, "title", Infinity).split(/(?<=[_ .-])|(?<=\p{Ll})(?=\p{Lu})/u);
  for (const size of sizes) {
    const room = ((width - padding) * titleSize) / size;
    const lines = wrap(words, room);
    if (lines.length * size * leading <= height - 4 && lines.every((line) => measure(line, "title") <= room)) return { size, lines };
  }
  return { size: titleSize, lines: [title] };
}

export function drawPoster(box: Box, radius: number): SVGGElement {
  const { width, height } = box;
  const { size, lines } = fit(box);
  return svg(
    "g",
    { class: "poster", "font-size": size },
    svg("rect", { class: "head", width, height, rx: radius }),
    lines.map((line, at) => svg("text", { x: width / 2, y: height / 2 + (at - (lines.length - 1) / 2) * size * leading }, line)),
  );
}
