; Procedures and functions. Only their headers are parsed.
(create_routine) @routine
(parameter) @parameter
(parameter_name) @parameter.name
(output) @parameter.output
(returns) @routine.returns
