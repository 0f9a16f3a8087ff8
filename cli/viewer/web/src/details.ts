// The panel of one table.
import type { Column, Constraint, Index, Machine, Rule, Usage } from "./data";
import { classes, groupBy, h, type Child } from "./dom";
import { icon } from "./icons";
import { openSearch } from "./palette";
import { drawFinding, heading, item, place, section, tableLink, tag } from "./parts";
import { data, isDrawn, otherEnd, sameName, type Link, type Table } from "./schema";
import { focusOn, href, state } from "./state";

function list(names: string[] | null | undefined): string {
  return `(${(names ?? []).join(", ")})`;
}

function quiet(...texts: (string | false | undefined)[]): Child {
  const text = texts.filter(Boolean).join(" · ");
  return text && h("p", { class: "quiet" }, text);
}

function drawColumn(table: Table, column: Column): Child {
  const values = column.enum ? data.enums?.find((known) => known.database === table.database && column.enum!.split(".").at(-1) === known.name)?.values : undefined;
  const tone = table.findings.find((finding) => isDrawn(finding) && sameName(finding.column, column.name))?.tone;
  const isSelected = column.name === state().column;
  return h(
    "div",
    { class: classes("item column", isSelected && "selected", tone && `toned tone-${tone}`) },
    column.isPrimaryKey ? icon("key") : column.isForeignKey && icon("link"),
    h("div", { class: "line" }, h("strong", {}, column.name), h("code", { class: "quiet" }, column.type, column.nullable && " null", column.isIdentity && " identity")),
    quiet(column.default && `default ${column.default}`, column.computed && `as ${column.computed}`, values?.join(" | ")),
    quiet(column.description),
    isSelected && place(column),
  );
}

function drawRelationship(table: Table, link: Link): Child {
  return h(
    "div",
    { class: classes("item", link.tone && `toned tone-${link.tone}`) },
    h("div", { class: "line" }, h("strong", {}, tableLink(otherEnd(link, table))), tag(link.type !== "many-to-one" && link.type), tag(link.isLogical && "no constraint")),
    link.from && h("code", {}, `${link.from.join(", ")} → ${link.to?.join(", ") ?? "?"}`),
    quiet(link.name, link.description, link.onDelete !== "NO ACTION" && link.onDelete && `on delete ${link.onDelete.toLowerCase()}`),
  );
}

function drawIndex(index: Index): Child {
  return item(
    h("div", { class: "line" }, h("code", {}, list(index.columns)), tag(index.isUnique && "unique"), tag(index.isClustered && "clustered"), tag(index.method)),
    quiet(index.name, index.includes && `includes ${index.includes.join(", ")}`, index.filter && `where ${index.filter}`),
  );
}

function drawConstraint(constraint: Constraint): Child {
  const kind = constraint.type !== "CHECK" && constraint.type.toLowerCase();
  return item(h("div", { class: "line" }, h("code", {}, constraint.expression ?? list(constraint.columns)), tag(kind)), quiet(constraint.name));
}

function drawRule(rule: Rule): Child {
  return item(
    h("div", { class: "line" }, h("strong", {}, rule.field), h("code", {}, `${rule.kind} ${rule.value ?? ""}`)),
    quiet(rule.condition && `when ${rule.condition}`, rule.message),
    place(rule),
  );
}

function drawMachine(machine: Machine): Child {
  return [
    item(h("strong", {}, machine.field), h("div", { class: "tags" }, machine.states?.map((name) => tag(name === machine.initial ? `▸ ${name}` : name)))),
    machine.transitions?.map((step) =>
      item(h("div", { class: "line" }, `${step.from === "*" ? "any" : step.from} → ${step.to}`, h("code", {}, step.trigger)), quiet(step.guard && `if ${step.guard}`), place(step)),
    ),
  ];
}

/** Takes the usages of one routine, view, method or query file. */
function drawUser(usages: Usage[]): Child {
  const first = usages[0]!;
  const distinct = (pick: (usage: Usage) => string | undefined): string[] => [...new Set(usages.flatMap((usage) => pick(usage) ?? []))];
  return item(
    h("div", { class: "line" }, h("strong", {}, first.by ?? first.file?.split("/").at(-1)), tag(first.byKind), distinct((usage) => usage.access).map(tag)),
    quiet(distinct((usage) => usage.column).join(", ")),
    place(first),
  );
}

export function drawDetails(table: Table): Child {
  const { column } = state();
  const constraints = groupBy(table.constraints ?? [], (constraint) => constraint.type === "UNIQUE");
  const primary = table.primaryKey ? [{ name: table.primaryKey.name, type: "PRIMARY", columns: table.primaryKey.columns ?? [] }] : [];
  const findings = groupBy(table.findings, isDrawn);
  const users = [...groupBy(table.usages ?? [], (usage) => `${usage.file}\n${usage.by}`).values()];
  const above = [table.kind, [table.database, table.schema].filter(Boolean).join("."), table.temporal && "temporal", ...(table.traits ?? [])];
  return [
    heading(table.name, above.filter(Boolean).join(" · "), { ...state(), table: undefined, column: undefined }),
    table.description && h("p", { class: "description" }, table.description),
    h(
      "div",
      { class: "actions" },
      h("a", { class: "button", href: href(focusOn(table.id)) }, icon("focus"), "Neighbours"),
      h("button", { class: "button", onclick: () => openSearch(table) }, icon("path"), "Join path to…"),
    ),
    section(data.isDiff ? "Changes" : "Drift", findings.get(true), (finding) => drawFinding(finding, false), 8),
    section("Columns", table.columns, (each) => drawColumn(table, each), Math.max(60, table.columns.findIndex((each) => each.name === column) + 1)),
    section("Keys", [...primary, ...(constraints.get(true) ?? [])], drawConstraint),
    section("Refers to", table.links.filter((link) => link.child === table), (link) => drawRelationship(table, link), 20),
    section("Referred to by", table.links.filter((link) => link.parent === table), (link) => drawRelationship(table, link), 20),
    section("Indexes", table.indexes, drawIndex),
    section("Checks", constraints.get(false), drawConstraint),
    section("Rules", table.rules, drawRule, 20),
    section("State machines", table.machines, drawMachine),
    section("Used by", users, drawUser, 20),
    section("Other findings", findings.get(false), (finding) => drawFinding(finding, false), 8),
    section("Sources", table.sources, (origin) => item(h("div", { class: "line" }, place(origin), tag(origin.kind), tag(table.sources!.length > 1 && origin === table.sources![0] && "wins")))),
  ];
}
