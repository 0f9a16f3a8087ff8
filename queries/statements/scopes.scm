; The parts of a query, and the sources of its rows.

(common_table) @cte
(select_list) @select
(select_item) @select.item
(values) @values
(row) @values.row

(into_clause) @clause.into
(from_clause) @clause.from
(where_clause) @clause.where
(group_clause) @clause.group
(having_clause) @clause.having
(window_clause) @clause.having
(order_clause) @clause.order
(limit_clause) @clause.limit

(table_source) @source
(derived_source) @source
(function_source) @source
(nested_join) @source.nested
(comma) @join.comma
(lateral) @join.lateral
(on_clause) @join.on

(object_name) @object.name
(alias) @alias
(column_list) @column.list
(column_name) @column.name
