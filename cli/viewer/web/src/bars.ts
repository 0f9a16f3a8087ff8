// The bar at the top of the page, and the tools that float over the diagram.
import type { Detail } from "./box";
import { bounds, camera } from "./diagram";
import { h, replace, type Child } from "./dom";
import { everything, type Group } from "./groups";
import { help } from "./help";
import { icon, type outlines } from "./icons";
import { openSearch } from "./palette";
import { saveAsSVG } from "./save";
import { depthOf, type Scene } from "./scene";
import { data, isDrawn } from "./schema";
import { change, go, href, type State } from "./state";
import { switchTheme } from "./theme";

export const details: Detail[] = ["auto", "all", "keys", "none"];

function tool(name: keyof typeof outlines, label: string, action: () => void, disabled = false): HTMLButtonElement {
  return h("button", { class: "button plain", title: label, "aria-label": label, onclick: action, disabled }, icon(name));
}

function findingsButton(): Child {
  const drawn = data.findings.filter(isDrawn).length;
  const [label, tone, number] = data.isDiff ? ["Changes", "changed", drawn] : drawn > 0 ? ["Drift", "drift", drawn] : ["Findings", "note", data.findings.length];
  return (data.isDiff || number > 0) && h("a", { class: "button", href: href({ view: "findings" }) }, label, h("span", { class: `count tone-${tone}` }, String(number)));
}

const trail = h("nav", { "aria-label": "Where you are" });
const home = href(data.isDiff ? { view: "overview" } : {});

export const topBar = h(
  "header",
  { class: "top" },
  h("h1", {}, h("a", { href: home }, icon("logo"), h("span", {}, data.title))),
  trail,
  h("button", { class: "search", onclick: () => openSearch(), "aria-label": "Search" }, icon("search"), h("span", {}, "Search"), h("kbd", {}, "/")),
  findingsButton(),
  tool("list", "List the tables", () => go({ view: "list" })),
  tool("theme", "Switch between light and dark", switchTheme),
  tool("help", "Keys and symbols", () => help.showModal()),
);

export const tools = h("div", { class: "tools" });

function depthTool(state: State): Child {
  const depth = depthOf(state);
  return h(
    "div",
    { class: "toolset", role: "group", "aria-label": "Depth" },
    h("span", { class: "quiet" }, "Depth"),
    tool("minus", "Fewer neighbours", () => change({ depth: String(depth - 1) }), depth === 0),
    h("output", {}, String(depth)),
    tool("plus", "More neighbours", () => change({ depth: String(depth + 1) }), depth === 9),
  );
}

function detailTool(current: Detail): Child {
  return h(
    "div",
    { class: "toolset", role: "group", "aria-label": "Columns" },
    h("span", { class: "quiet" }, "Columns"),
    details.map((detail) => {
      const choose = (): void => change({ columns: detail === "auto" ? undefined : detail });
      return h("button", { class: "button plain choice", "aria-label": `Columns: ${detail}`, "aria-pressed": String(detail === current), onclick: choose }, detail);
    }),
  );
}

export function showBars(scene: Scene, state: State, detail: Detail): void {
  const above: Group[] = [];
  for (let group = scene.group.parent; group && group !== everything; group = group.parent) above.unshift(group);
  replace(trail, above.map((group) => h("a", { href: href({ group: group.path }) }, group.name)), scene.title !== everything.name && h("span", {}, scene.title));

  const focused = tools.contains(document.activeElement) && document.activeElement?.getAttribute("aria-label");
  replace(
    tools,
    state.focus && !scene.path && depthTool(state),
    detailTool(detail),
    scene.remark && h("div", { class: "toolset remark", role: "status" }, scene.remark),
    h(
      "div",
      { class: "toolset last" },
      tool("minus", "Zoom out", () => camera.zoom(0.8)),
      tool("plus", "Zoom in", () => camera.zoom(1.25)),
      tool("fit", "Fit to the window", () => camera.fit(bounds())),
      tool("save", "Save as SVG", saveAsSVG),
    ),
  );
  if (focused) tools.querySelector<HTMLElement>(`[aria-label="${focused}"]`)?.focus();
}
