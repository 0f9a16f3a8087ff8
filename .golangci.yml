version: "2"
run:
  timeout: 20m
linters:
  default: standard
  enable: [depguard, errorlint, gocognit, misspell, nilerr, revive, unconvert, unparam, usetesting]
  settings:
    errcheck:
      # A bufio.Writer keeps its first error for Flush.
      exclude-functions: ["(*bufio.Writer).WriteString"]
    gocognit:
      min-complexity: 35
    revive:
      rules:
        - name: package-comments
        - name: indent-error-flow
        - name: superfluous-else
        - name: unreachable-code
        - name: var-naming
        - name: error-strings
        - name: receiver-naming
    depguard:
      rules:
        model:
          list-mode: strict
          files: ["${base-path}/model/**", "!$test"]
          allow: [$gostd, erkb/model]
        queries:
          list-mode: strict
          files: ["${base-path}/queries/**"]
          allow: [$gostd]
        extractors:
          list-mode: lax
          files: ["${base-path}/extractors/**"]
          deny:
            - {pkg: erkb/cli, desc: extractors know only the model and the queries}
        offline:
          list-mode: lax
          files: [$all, "!$test"]
          deny:
            - {pkg: net/http, desc: erkb opens no network connection}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
