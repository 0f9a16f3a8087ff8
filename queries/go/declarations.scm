; The declarations of a Go file. A capture with no @type or @member in its pattern is a part of the
; innermost declaration around it.

(import_spec) @import
((package_clause (package_identifier) @namespace.name) @namespace (#set! scope "file"))

((type_spec name: (_) @type.name type: (struct_type) @type.body) @type (#set! kind "struct"))
((type_spec name: (_) @type.name type: (interface_type) @type.body) @type (#set! kind "interface"))
((type_spec name: (_) @type.name type: (_) @type.bases) @type
  (#not-match? @type.bases "^(struct|interface)\\b") (#set! kind "alias"))
((type_alias name: (_) @type.name type: (_) @type.bases) @type (#set! kind "alias"))
(type_parameter_list) @generics

((field_declaration name: (_) @member.name type: (_) @member.type tag: (_)? @attribute) @member (#set! kind "field"))
((field_declaration !name type: (_) @member.name @member.type tag: (_)? @attribute) @member
  (#set! kind "field") (#set! modifier "embedded"))

((function_declaration name: (_) @member.name parameters: (_) @parameters result: (_)? @member.type body: (_) @member.body) @member
  (#set! kind "method"))
((method_declaration receiver: (_) @member.receiver name: (_) @member.name parameters: (_) @parameters
  result: (_)? @member.type body: (_) @member.body) @member (#set! kind "method"))
((const_spec (identifier) @member.name type: (_)? @member.type value: (_)? @member.value) @member
  (#set! kind "field") (#set! modifier "const"))
((var_spec (identifier) @member.name type: (_)? @member.type value: (_)? @member.value) @member (#set! kind "field"))
