; What SQL Server adds to tables, columns and indexes.
(trait) @trait
(option) @option
(option_name) @option.name
(period) @period
(drop_period) @period.drop

(generated) @column.generated
(hidden) @column.hidden
(default_for) @column.alter
(redefine_column) @column.redefine
(drop_next) @drop.next

(index) @index
(clustering) @index.clustering
(included_column) @index.include
(filter) @index.filter
(create_full_text) @full_text
(drop_full_text) @full_text.drop
(like) @table.like
(source_table) @object.name
