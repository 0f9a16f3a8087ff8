; What MySQL adds to tables, columns and indexes.
(temporary) @table.temporary
(like) @table.like
(source_table) @object.name
(description) @description.text

(rename) @rename
(new_name) @new_name
(rename_column) @column.rename
(redefine_column) @column.redefine
(old_name) @column.old_name
(position) @column.position
(hidden) @column.hidden
(drop_default) @column.drop_default

(index) @index
(rename_index) @index.rename
(drop_primary_key) @primary_key.drop
(drop_foreign_key) @foreign_key.drop
