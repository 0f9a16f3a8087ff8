; The tables of a statement that the project's own grammars could not read, as the stock `sql` grammar finds
; them. They count as usages, and are never reported as unknown.

(object_reference) @object.name

; A name directly within one of these is read.
(relation) @source

; A name directly within one of these is written. Only DELETE has a bare name in its FROM.
(insert) @target
(update) @target
(from) @clause.from

; A name directly within this is a function's.
(invocation) @expression.call
