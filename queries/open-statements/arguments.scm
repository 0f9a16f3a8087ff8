; Functions with an argument that looks like a column and is not.
; These patterns have one node each: one with children makes compiling the query a hundred times slower.

; A unit of time, or the name of one of sqlc's parameters or tables.
((function_name) @function.keyword-first
 (#any-word? @function.keyword-first "EXTRACT" "TIMESTAMPADD" "TIMESTAMPDIFF" "GET_FORMAT"
                                     "sqlc.arg" "sqlc.narg" "sqlc.slice" "sqlc.embed"))

; A type, a character set or a normal form.
((function_name) @function.keyword-second
 (#any-word? @function.keyword-second "CONVERT" "NORMALIZE" "CHAR"))
