; The declarations of a TypeScript or JavaScript file. A capture with no @type or @member in its pattern
; is a part of the innermost declaration around it.

[(import_statement) (export_statement)] @import
((variable_declarator value: (_) @_value) @import (#match? @_value "^require\\("))

((class_declaration name: (_) @type.name) @type (#set! kind "class"))
((abstract_class_declaration name: (_) @type.name) @type (#set! kind "class") (#set! modifier "abstract"))
((class name: (_)? @type.name) @type (#set! kind "class"))
((interface_declaration name: (_) @type.name) @type (#set! kind "interface"))
((enum_declaration name: (_) @type.name) @type (#set! kind "enum"))
((type_alias_declaration name: (_) @type.name value: (_) @type.bases) @type (#set! kind "alias"))
[(class_heritage) (extends_type_clause)] @type.bases
[(class_body) (interface_body) (enum_body)] @type.body

(enum_body [(property_identifier) (string)] @member.name @member (#set! kind "value"))
((enum_assignment name: (_) @member.name value: (_) @member.value) @member (#set! kind "value"))

; A field is matched as a wildcard: by its name, public_field_definition, the query takes three times as long to compile.
(class_body (_ name: (_) @member.name type: (_)? @member.type value: (_)? @member.value !parameters !index_type) @member (#set! kind "field"))
(interface_body (property_signature name: (_) @member.name type: (_)? @member.type) @member (#set! kind "field"))
(class_body
  (method_definition name: (_) @member.name parameters: (_) @parameters return_type: (_)? @member.type body: (_) @member.body) @member
  (#set! kind "method"))

((function_declaration name: (_) @member.name parameters: (_) @parameters return_type: (_)? @member.type body: (_) @member.body) @member
  (#set! kind "method"))
(program (_ (variable_declarator name: (identifier) @member.name type: (_)? @member.type value: (_) @member.value) @member)
  (#set! kind "field"))
(export_statement (_ (variable_declarator name: (identifier) @member.name type: (_)? @member.type value: (_) @member.value) @member)
  (#set! kind "field"))

(export_statement ["export" "default"] @modifier.next)
(export_statement (decorator) @attribute.next)
(class_body (decorator) @attribute.next)
(decorator) @attribute
[(accessibility_modifier) "static" "readonly" "abstract" "declare" "async" "get" "set" "?"] @modifier
(type_parameters) @generics
