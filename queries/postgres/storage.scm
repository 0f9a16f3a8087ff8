; What PostgreSQL adds to tables, columns and indexes.
(trait) @trait
(temporary) @table.temporary
(like) @table.like
(source_table) @object.name
(parent_table) @table.parent
(partition_by) @partition.key
(partitioned_table) @partition.of
(partition_bound) @partition.bound
(attach_partition) @partition.attach
(detach_partition) @partition.detach

(rename) @rename
(new_name) @new_name
(rename_column) @column.rename
(rename_constraint) @constraint.rename
(drop_default) @column.drop_default
(drop_identity) @column.drop_identity
(drop_computed) @column.drop_computed

(exclude) @exclude
(not_null_constraint) @constraint.not_null
(included_column) @index.include
(filter) @index.filter
