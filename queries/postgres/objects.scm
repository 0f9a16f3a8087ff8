; Schemas, enums, domains, sequences and comments.
(create_schema) @schema
(alter_object) @object.alter
(new_schema) @new_schema
(create_type) @type

(create_enum) @enum
(add_enum_value) @enum.add
(rename_enum_value) @enum.rename
(before) @enum.before
(after) @enum.after

(alter_sequence) @sequence.alter
(create_sequence) @sequence
(start) @sequence.start
(increment) @sequence.increment
(minimum) @sequence.min
(maximum) @sequence.max
(cycle) @sequence.cycle

(comment_on) @comment
(description) @description.text
