; Indexes. Their columns are @key captures, as those of a primary key are.
(create_index) @index
(index_name) @index.name
(is_unique) @index.unique
(method) @index.method
(drop_index) @index.drop
