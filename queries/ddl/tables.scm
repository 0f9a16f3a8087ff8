; Tables, in every dialect. A capture belongs to the nearest captured node around it.
(create_table) @table
(table_name) @table.name
(as_query) @table.query
(if_not_exists) @if_not_exists
(if_exists) @if_exists

(alter_table) @table.alter
(drop) @drop
(object_kind) @object.kind
(object_name) @object.name
(value) @value
(expression) @expression
