; Keys and checks, on a column or on a table. A @constraint.name names the constraint that follows it.
(constraint_name) @constraint.name
(primary_key) @primary_key
(unique) @unique
(check) @check
(key) @key
(descending) @key.descending
(drop_constraint) @constraint.drop

(foreign_key) @foreign_key
(references) @references
(referenced_table) @references.table
(referenced_column) @references.column
(on_delete) @references.on_delete
(on_update) @references.on_update
