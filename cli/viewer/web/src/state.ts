// What the page shows is all in the URL's fragment, so that a view can be shared and Back works.

export interface State {
  /** "all" is every table, and "findings" those that drift or changed. */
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

export function change(part: State): void {
  go({ ...state(), ...part });
}

export function focusOn(table: string, column?: string): State {
  const { depth, columns } = state();
  return { focus: table, depth, table, column, columns };
}
