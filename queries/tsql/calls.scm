; System procedures that change the schema. "property" lists the extended properties that are descriptions.
(argument) @argument

((execute (procedure_name) @_name) @description.set
  (#any-word? @_name "sp_addextendedproperty" "[sp_addextendedproperty]" "sp_updateextendedproperty" "[sp_updateextendedproperty]")
  (#set! property "MS_Description"))

((execute (procedure_name) @_name) @description.drop
  (#any-word? @_name "sp_dropextendedproperty" "[sp_dropextendedproperty]")
  (#set! property "MS_Description"))

((execute (procedure_name) @_name) @call.rename
  (#any-word? @_name "sp_rename" "[sp_rename]"))

((execute (procedure_name) @_name) @call.add_type
  (#any-word? @_name "sp_addtype" "[sp_addtype]"))
