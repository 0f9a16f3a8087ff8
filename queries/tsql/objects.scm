; Schemas, types, synonyms and sequences. An identity's seed is a @sequence.start too.
(create_schema) @schema
(transfer) @object.alter
(new_schema) @new_schema
(create_type) @type
(create_synonym) @synonym
(alter_sequence) @sequence.alter
(create_sequence) @sequence
(start) @sequence.start
(increment) @sequence.increment
(minimum) @sequence.min
(maximum) @sequence.max
(cycle) @sequence.cycle
