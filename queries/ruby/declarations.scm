; The declarations of a Ruby file. A capture with no @type or @member in its pattern is a part of the
; innermost declaration around it.

((class name: (_) @type.name superclass: (_)? @type.bases body: (_)? @type.body) @type (#set! kind "class"))
((module name: (_) @type.name body: (_)? @type.body) @type (#set! kind "module"))

((method name: (_) @member.name parameters: (_)? @parameters body: (_)? @member.body) @member (#set! kind "method"))
((singleton_method name: (_) @member.name parameters: (_)? @parameters body: (_)? @member.body) @member
  (#set! kind "method") (#set! modifier "static"))
(singleton_class (body_statement (method name: (_) @member.name) @member) (#set! kind "method") (#set! modifier "static"))
((assignment left: (constant) @member.name right: (_) @member.value) @member (#set! kind "field") (#set! modifier "const"))
