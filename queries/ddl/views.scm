; Views and triggers. Only their headers are parsed.
(create_view) @view
(create_trigger) @trigger
(replace) @replace
