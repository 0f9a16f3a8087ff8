; Arguments that look like columns and are not.

; A date part.
(call
  (function_name) @_function . (column_reference) @ignore
  (#any-word? @_function "DATEADD" "DATEDIFF" "DATEDIFF_BIG" "DATENAME" "DATEPART" "DATETRUNC" "DATE_BUCKET"))

; A type.
(call
  (function_name) @_function . [(column_reference) (call)] @type
  (#any-word? @_function "CONVERT" "TRY_CONVERT" "IDENTITY"))
