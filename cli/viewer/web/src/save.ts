import { bounds, world } from "./diagram";
import { h, svg } from "./dom";
import { data } from "./schema";

/** The diagram's rules, with the values that its colours have in the present theme. */
function styleSheet(): string {
  const rules = [...document.styleSheets[0]!.cssRules].map((rule) => rule.cssText).filter((rule) => /^\.(world|hue-|tone-)/.test(rule));
  const page = getComputedStyle(document.documentElement);
  const variables = [...new Set(rules.join("").match(/--[\w-]+/g))].filter((name) => page.getPropertyValue(name));
  return `svg{${variables.map((name) => `${name}:${page.getPropertyValue(name)};`).join("")}}${rules.join("\n")}`;
}

export function saveAsSVG(): void {
  const margin = 24;
  const drawn = bounds();
  const area = { x: drawn.x - margin, y: drawn.y - margin, width: drawn.width + 2 * margin, height: drawn.height + 2 * margin };
  const copy = world.cloneNode(true) as SVGGElement;
  copy.removeAttribute("transform");
  copy.classList.remove("far");
  for (const poster of copy.querySelectorAll(".poster")) poster.remove();
  for (const element of copy.querySelectorAll(".selected, .lit")) element.classList.remove("selected", "lit");
  const image = svg(
    "svg",
    { viewBox: Object.values(area).join(" "), width: area.width, height: area.height },
    svg("rect", { ...area, fill: getComputedStyle(document.body).backgroundColor }),
    copy,
  );
  // The page's policy allows no second style element, so this one exists only in the text.
  const text = new XMLSerializer()
    .serializeToString(image)
    .replace(">", () => `><style>${styleSheet().replaceAll("&", "&amp;")}</style>`)
    .replace(/[^\t\n\x20-\uFFFD]/g, " ");
  const address = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  h("a", { href: address, download: `${data.title || "schema"}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
