; What PostgreSQL, MySQL and SQLite add.

(whole_table) @select.table
(distinct_on) @clause.group
(using_clause) @join.using
(natural) @join.natural
(upsert) @clause.upsert
(row_alias) @target.row
(cast) @expression
(array) @expression
(typed_literal) @expression

; These bring columns that are not listed.
(ordinality) @columns.more
(search_clause) @columns.more
((column_definition) @columns.more
 (#match? @columns.more "^(?i:LIKE)\\b"))

; An entry of a table's definition that is not a column.
((column_definition) @ignore
 (#match? @ignore "^(?i:(CONSTRAINT|PRIMARY|UNIQUE|FOREIGN|CHECK|FULLTEXT|SPATIAL)\\b|(KEY|INDEX)\\b[^(]*\\(\\s*\\D)"))
