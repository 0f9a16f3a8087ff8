// What the page shows is all in the URL's fragment, so that a view can be shared and Back works.

export interface State {
  /** "all" draws every table, "list" lists them, and "findings" draws those that drift or changed. */
  view?: string;
  group?: string;
  focus?: string;
  depth?: string;
  /** The join path goes from the focus to this table. */
  to?: string;
  /** The table, and the column, that the panel shows. */
  table?: string;
  column?: string;
  columns?: string;
  /** The heading that the list is sorted by. */
  sort?: string;
  /** The tables that show all their columns. */
  open?: string;
  /** How far tables were dragged, and the shape of the view that they were laid out for. */
  moved?: string;
  shape?: string;
}

export function state(): State {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function href(next: State): string {
  return `#${new URLSearchParams(Object.entries(next).filter(([, value]) => value))}`;
}

export function go(next: State): void {
  location.hash = href(next);
}

/** Any change but that of the selection lays the tables out afresh. */
export function change(part: State): void {
  go({ ...state(), ...("table" in part ? {} : { moved: undefined, shape: undefined }), ...part });
}

/** Changes the address without drawing, and without a step for Back. */
export function amend(part: State): void {
  const next = href({ ...state(), ...part });
  if (next !== href(state())) history.replaceState(null, "", next);
}

/** A list in the address has spaces between its words. */
export function word(id: string): string {
  return id.replace(/[%, ]/g, encodeURIComponent);
}

export function words(list: string | undefined): string[] {
  return list ? list.split(" ") : [];
}

export function toggleOpen(id: string): void {
  const open = new Set(words(state().open));
  if (!open.delete(word(id))) open.add(word(id));
  change({ open: [...open].join(" ") });
}

export function focusOn(table: string, column?: string): State {
  const { depth, columns } = state();
  return { focus: table, depth, table, column, columns };
}
