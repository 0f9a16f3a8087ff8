; Procedures and functions. Only their headers are parsed, and a parameter is captured whole.
(create_routine) @routine
(parameter) @parameter
(returns) @routine.returns
