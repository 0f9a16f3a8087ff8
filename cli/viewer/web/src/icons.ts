import { svg } from "./dom";

/** Outlines on a grid of 16 by 16. */
export const outlines = {
  logo: "M1.5 2.5h5v4h-5zM9.5 9.5h5v4h-5zM4 6.5v5h5.5",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9zM10.3 10.3l3.7 3.7",
  key: "M10.5 2.5a3 3 0 1 0 0 6a3 3 0 0 0 0-6zM8.4 7.6l-5.9 5.9M4 12l1.8 1.8M6 10l1.5 1.5",
  link: "M6.5 9.5l3-3M7 4.5l1-1a3.18 3.18 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1a3.18 3.18 0 0 1-4.5-4.5l1-1",
  theme: "M13.5 9.5a6 6 0 1 1-7-7a4.8 4.8 0 0 0 7 7z",
  help: "M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13zM6.2 6.3a1.8 1.8 0 1 1 2.6 1.6q-.8.4-.8 1.2M8 11.3v.1",
  close: "M4 4l8 8M12 4l-8 8",
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  fit: "M2.5 6v-3.5h3.5M10 2.5h3.5v3.5M13.5 10v3.5h-3.5M6 13.5h-3.5v-3.5",
  save: "M8 2.5v8M4.5 7l3.5 3.5l3.5-3.5M2.5 13.5h11",
  focus: "M8 5.5a2.5 2.5 0 1 0 0 5a2.5 2.5 0 0 0 0-5zM8 1.5v4M8 10.5v4M1.5 8h4M10.5 8h4",
  path: "M3.5 11a1.5 1.5 0 1 0 0 3a1.5 1.5 0 0 0 0-3zM12.5 2a1.5 1.5 0 1 0 0 3a1.5 1.5 0 0 0 0-3zM5 12.5h3v-9h3",
  table: "M2.5 3h11v10h-11zM2.5 6.5h11",
  list: "M5.5 4h8M5.5 8h8M5.5 12h8M2.5 4h.1M2.5 8h.1M2.5 12h.1",
  column: "M5.5 2.5h5v11h-5zM5.5 6h5",
};

export function icon(name: keyof typeof outlines): SVGSVGElement {
  return svg("svg", { class: `icon icon-${name}`, viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: outlines[name] }));
}
