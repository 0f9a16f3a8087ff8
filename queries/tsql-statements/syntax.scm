; What only T-SQL has.

(declaration) @definition
(block_start) @block.start
(block_end) @block.end
(for_document) @clause.document
(pivot) @source.pivot
(unpivot) @source.pivot

; An entry of a table's definition that is not a column.
((column_definition) @ignore
 (#match? @ignore "^(?i:(CONSTRAINT|PRIMARY|UNIQUE|FOREIGN|CHECK|INDEX)\\b|PERIOD\\s+FOR\\b)"))
