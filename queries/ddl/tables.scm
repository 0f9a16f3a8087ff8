; Tables, in every dialect. A capture belongs to the nearest captured node around it.
(create_table) @table
(table_name) @table.name
(temporary) @table.temporary
(as_query) @table.query
(if_not_exists) @if_not_exists
(if_exists) @if_exists
(trait) @trait

(alter_table) @table.alter
(drop) @drop
(object_kind) @object.kind
(object_name) @object.name
(new_name) @new_name
(value) @value
(expression) @expression
