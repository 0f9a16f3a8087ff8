import type { Tone } from "./data";
import { drawDetails } from "./details";
import { count, groupBy, h, replace, type Child } from "./dom";
import { describeLink } from "./draw";
import { drawFinding, heading, item, section, tableLink } from "./parts";
import { joinSQL } from "./path";
import type { Scene } from "./scene";
import { data, type Table } from "./schema";
import { focusOn } from "./state";

export const panel = h("aside", { class: "panel", "aria-label": "Details" });

const titles: [Tone, string][] = [
  ["drift", "Drift"],
  ["problem", "Problems"],
  ["note", "Notes"],
  ["removed", "Dropped"],
  ["changed", "Changed"],
  ["added", "Added"],
];

function drawFindings(title: string): Child {
  const byTone = groupBy(data.findings, (finding) => finding.tone);
  const nothing = data.isDiff ? "The schemas are the same." : "The sources agree.";
  return [
    heading(title, data.title, { view: "overview" }),
    data.findings.length === 0 && h("p", { class: "description" }, nothing),
    titles.map(([tone, name]) => section(name, byTone.get(tone), (finding) => drawFinding(finding, true), 25)),
  ];
}

function drawPath({ from, to, steps }: NonNullable<Scene["path"]>): Child {
  const head = heading(`${from.name} → ${to.name}`, steps ? count(steps.length, "join") : "join path", focusOn(from.id));
  if (!steps) return [head, h("p", { class: "description" }, "No chain of relationships connects these tables.")];
  const sql = joinSQL(from, steps);
  const copy = h("button", { class: "button" }, "Copy the SQL");
  copy.addEventListener("click", () => navigator.clipboard.writeText(sql).then(() => (copy.textContent = "Copied"), () => (copy.textContent = "Could not copy")));
  return [
    head,
    h("pre", {}, sql),
    h("div", { class: "actions" }, copy),
    section("Joins", steps, (step) => item(h("strong", {}, tableLink(step.to)), h("p", { class: "quiet" }, describeLink(step.link)))),
  ];
}

export function showPanel(scene: Scene, table: Table | undefined): void {
  const content = table ? drawDetails(table) : scene.path ? drawPath(scene.path) : scene.listsFindings && drawFindings(scene.title);
  panel.hidden = !content;
  replace(panel, content);
  panel.scrollTop = 0;
  panel.querySelector(".selected")?.scrollIntoView({ block: "nearest" });
}
