; What SQLite adds to tables and indexes. The arguments of a virtual table are its columns.
(argument) @argument
(rename) @rename
(rename_column) @column.rename
(filter) @index.filter
