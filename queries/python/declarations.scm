; The declarations of a Python file. A capture with no @type or @member in its pattern is a part of the
; innermost declaration around it.

[(import_statement) (import_from_statement)] @import

((class_definition name: (_) @type.name superclasses: (_)? @type.bases body: (_) @type.body) @type (#set! kind "class"))
(class_definition body: (block . (expression_statement (string) @docstring)))

((function_definition name: (_) @member.name parameters: (_) @parameters return_type: (_)? @member.type body: (_) @member.body) @member
  (#set! kind "method"))
((assignment left: (identifier) @member.name type: (_)? @member.type right: (_)? @member.value) @member (#set! kind "field"))
((type_alias_statement . (type) @member.name (type) @member.value) @member (#set! kind "field"))

(decorator) @attribute.next
