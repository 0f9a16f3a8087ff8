- id: erkb-snapshot
  name: erkb snapshot
  description: Fails if the schema changed without its snapshot.
  entry: erkb snapshot --check
  language: golang
  pass_filenames: false
  always_run: true
- id: erkb-check
  name: erkb check
  description: Reports drift between sources, faults in the schema, and SQL that does not fit it.
  entry: erkb check
  language: golang
  pass_filenames: false
  always_run: true
