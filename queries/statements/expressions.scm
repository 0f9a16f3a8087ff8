; Expressions. Only @column is looked up in the schema.

(column_reference) @column
(star) @star
(literal) @literal
(variable) @variable

(equality) @expression.equality
(comparison) @expression.comparison
(membership) @expression.membership
(subquery) @expression.subquery
(call) @expression.call
(function_name) @function.name

(operation) @expression
(group) @expression
(case_expression) @expression.case
