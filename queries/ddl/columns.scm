; Columns, and what ALTER TABLE does to them.
(column_definition) @column
(column_name) @column.name
(data_type) @column.type
(not_null) @column.not_null
(null) @column.null
(default) @column.default
(identity) @column.identity
(computed) @column.computed
(persisted) @column.persisted
(collation) @column.collation

(alter_column) @column.alter
(drop_column) @column.drop
