; The attributes that Entity Framework reads under their own names: [Table], [Key], [MaxLength] and the rest.
; Narrow this pattern to make erkb pass over some of them.
(attribute) @efcore.annotation

; To teach erkb a house attribute or a method from a package, capture it as @efcore.attribute or @efcore.call
; and capture what it sets. docs/queries/efcore.md lists the captures.
;
;   ((attribute name: (identifier) @_name (attribute_argument_list . (attribute_argument) @efcore.table))
;     @efcore.attribute (#eq? @_name "StoredAs"))
;
;   ((invocation_expression function: (member_access_expression name: (identifier) @_name))
;     @efcore.call (#eq? @_name "IsMoney") (#set! efcore.type "decimal(19,4)"))
