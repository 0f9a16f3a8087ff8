; The declarations of a C# file. A capture with no @type or @member in its pattern is a part of the
; innermost declaration around it.

(using_directive) @import
(global_attribute) @file.attribute
(namespace_declaration name: (_) @namespace.name) @namespace
((file_scoped_namespace_declaration name: (_) @namespace.name) @namespace (#set! scope "file"))

((class_declaration name: (_) @type.name) @type (#set! kind "class"))
((struct_declaration name: (_) @type.name) @type (#set! kind "struct"))
((interface_declaration name: (_) @type.name) @type (#set! kind "interface"))
((enum_declaration name: (_) @type.name) @type (#set! kind "enum"))
((delegate_declaration name: (_) @type.name) @type (#set! kind "delegate"))
((record_declaration name: (_) @type.name) @type (#set! kind "class") (#set! modifier "record"))
(base_list) @type.bases
[(declaration_list) (enum_member_declaration_list)] @type.body

((field_declaration (variable_declaration type: (_) @member.type (variable_declarator name: (_) @member.name) @member.value)) @member
  (#set! kind "field"))
((event_field_declaration (variable_declaration type: (_) @member.type (variable_declarator name: (_) @member.name) @member.value)) @member
  (#set! kind "field") (#set! modifier "event"))
((enum_member_declaration name: (_) @member.name) @member (#set! kind "value"))
(enum_member_declaration value: (_) @member.value)

((property_declaration type: (_) @member.type name: (_) @member.name) @member (#set! kind "property"))
(property_declaration (accessor_list) value: (_) @member.value)
((indexer_declaration type: (_) @member.type "this" @member.name) @member (#set! kind "property"))
((event_declaration type: (_) @member.type name: (_) @member.name) @member (#set! kind "field") (#set! modifier "event"))
((accessor_declaration name: _ @member.name) @member (#set! kind "accessor"))

((method_declaration returns: (_) @member.type name: (_) @member.name) @member (#set! kind "method"))
((operator_declaration type: (_) @member.type "operator" @member.name) @member (#set! kind "method"))
((conversion_operator_declaration "operator" @member.name type: (_) @member.type) @member (#set! kind "method"))
((destructor_declaration "~" @member.name) @member (#set! kind "method"))
((constructor_declaration name: (_) @member.name) @member (#set! kind "constructor"))
(constructor_initializer) @member.value
(explicit_interface_specifier) @member.interface
[(block) (arrow_expression_clause)] @member.body

(attribute_list) @attribute
(modifier) @modifier
[(parameter_list) (bracketed_parameter_list)] @parameters
[(type_parameter_list) (type_parameter_constraints_clause)] @generics
