// The page's data, as ../../page.go writes it.

export interface Place {
  file?: string;
  line?: number;
}

export interface Origin extends Place {
  kind: string;
}

export interface Column extends Place {
  name: string;
  type?: string;
  enum?: string;
  nullable?: boolean;
  isPrimaryKey?: boolean;
  isForeignKey?: boolean;
  isIdentity?: boolean;
  default?: string;
  computed?: string;
  description?: string;
}

export interface Index {
  name?: string;
  columns: string[];
  isUnique: boolean;
  isClustered?: boolean;
  includes?: string[];
  filter?: string;
  method?: string;
}

export interface Constraint {
  name?: string;
  type: string;
  columns?: string[];
  expression?: string;
}

export interface Rule extends Place {
  field?: string;
  kind: string;
  value?: string;
  condition?: string;
  message?: string;
}

export interface Transition extends Place {
  from: string;
  to: string;
  trigger?: string;
  guard?: string;
}

export interface Machine {
  field: string;
  states: string[] | null;
  initial?: string;
  transitions: Transition[] | null;
}

export interface Usage extends Place {
  column?: string;
  access: string;
  by?: string;
  byKind: string;
}

export type Tone = "drift" | "problem" | "note" | "added" | "removed" | "changed";

export interface TableData {
  name: string;
  schema?: string;
  database?: string;
  dialect?: string;
  kind: "table" | "view" | "type";
  description?: string;
  sources?: Origin[];
  columns: Column[];
  primaryKey?: { name?: string; columns: string[] | null };
  indexes?: Index[];
  constraints?: Constraint[];
  traits?: string[];
  temporal?: object;
  rules?: Rule[];
  machines?: Machine[];
  usages?: Usage[];
  tone?: Tone;
}

export interface LinkData {
  name?: string;
  description?: string;
  type: "many-to-one" | "one-to-one" | "many-to-many";
  child: number;
  parent: number;
  from?: string[];
  to?: string[];
  onDelete?: string;
  isLogical?: boolean;
  sources?: Origin[];
  tone?: Tone;
}

export interface Side extends Place {
  label: string;
  value: string;
}

export interface Finding extends Place {
  tone: Tone;
  rule: string;
  message: string;
  warning?: string;
  table?: number;
  column?: string;
  sides?: Side[];
}

export interface Enum {
  name: string;
  database?: string;
  values: string[] | null;
}

export interface Data {
  title: string;
  isDiff: boolean;
  tables: TableData[];
  links: LinkData[];
  enums?: Enum[];
  findings: Finding[];
}
