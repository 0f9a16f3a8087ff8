; Statements, and the clauses of those that change rows. Captures nest by position: one that lies within
; another belongs to it. docs/queries/statements.md explains each name.

(query) @query
(insert) @insert
(update) @update
(delete) @delete
(merge) @merge
(truncate) @truncate
(use) @use

(execute) @execute
(argument) @argument
(parameter_name) @argument.name

(view_header) @header.view
(routine_header) @header.routine
(trigger_header) @header.routine

(create_table) @definition
(column_definition) @column.definition
(type) @type

(target) @target
(set_clause) @clause.set
(assignment) @assignment
(default_values) @values.default
(output_clause) @clause.output
(when_clause) @clause.when
(without_target) @when.no-target
(without_source) @when.no-source
