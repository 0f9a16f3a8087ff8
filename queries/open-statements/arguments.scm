; Arguments that look like columns and are not.

; A unit of time, or the name of one of sqlc's parameters or tables.
(call
  (function_name) @_function . (column_reference) @ignore
  (#any-word? @_function "EXTRACT" "TIMESTAMPADD" "TIMESTAMPDIFF" "GET_FORMAT"
                         "sqlc.arg" "sqlc.narg" "sqlc.slice" "sqlc.embed"))

; A type, a character set or a normal form.
(call
  (function_name) @_function . (_) . [(column_reference) (call)] @ignore
  (#any-word? @_function "CONVERT" "NORMALIZE" "CHAR"))
