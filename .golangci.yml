version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - funlen
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - wastedassign
  settings:
    funlen: {lines: 70, statements: 50}
    gocritic:
      disabled-checks: [ifElseChain]
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: var-naming
        - name: error-strings
        - name: error-return
        - name: receiver-naming
        - name: unreachable-code
        - name: redefines-builtin-id
  exclusions:
    paths: [node_modules]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/quarry-maps/quarry]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
