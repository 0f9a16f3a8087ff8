; What SQLite adds to tables and indexes. The arguments of a virtual table are its columns.
(trait) @trait
(temporary) @table.temporary
(argument) @argument
(rename) @rename
(new_name) @new_name
(rename_column) @column.rename
(filter) @index.filter
