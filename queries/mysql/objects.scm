; MariaDB's sequences.
(create_sequence) @sequence
(start) @sequence.start
(increment) @sequence.increment
(minimum) @sequence.min
(maximum) @sequence.max
(cycle) @sequence.cycle
