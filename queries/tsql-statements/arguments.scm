; Functions with an argument that looks like a column and is not.
; These patterns have one node each: one with children makes compiling the query a hundred times slower.

((function_name) @function.keyword-first
 (#any-word? @function.keyword-first "DATEADD" "DATEDIFF" "DATEDIFF_BIG" "DATENAME" "DATEPART" "DATETRUNC" "DATE_BUCKET"))

((function_name) @function.type-first
 (#any-word? @function.type-first "CONVERT" "TRY_CONVERT" "IDENTITY"))
