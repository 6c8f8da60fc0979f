version: "2"

run:
  build-tags: [packaging, proxy]
  allow-serial-runners: true

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [spiderrace]

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - exptostd
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - makezero
    - mirror
    - misspell
    - modernize
    - nilnesserr
    - nolintlint
    - nosprintfhostport
    - reassign
    - revive
    - sloglint
    - unconvert
    - unparam
    - usestdlibvars

  settings:
    # Imports run one way: cmd → server → lobby → game.
    depguard:
      rules:
        game:
          files: ["**/game/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd]
        below-lobby:
          files: ["**/game/**"]
          list-mode: lax
          allow: [spiderrace/game]
          deny:
            - { pkg: spiderrace/, desc: game imports no other part }
        lobby:
          files: ["**/lobby/**", "!$test"]
          list-mode: lax
          allow: [spiderrace/game, spiderrace/lobby]
          deny:
            - { pkg: spiderrace/, desc: lobby imports only game and declares the interfaces it needs }
        pure-lobby:
          files: ["**/lobby/*.go", "!$test"]
          deny:
            - { pkg: database/, desc: package lobby does no I/O }
            - { pkg: log, desc: package lobby does no I/O }
            - { pkg: net, desc: package lobby does no I/O }
            - { pkg: os, desc: package lobby does no I/O }
            - { pkg: syscall, desc: package lobby does no I/O }
        sql:
          files: ["**/sql/**", "!$test"]
          list-mode: lax
          allow: [spiderrace/game, spiderrace/lobby, spiderrace/sql]
          deny:
            - { pkg: spiderrace/, desc: sql imports only lobby and game }
        server:
          files: ["**/server/**"]
          deny:
            - { pkg: spiderrace/cmd, desc: nothing imports a command }
        transport:
          files: ["!**/server/**", "!**/cmd/racebench/**", "!**/cmd/example*/**", "!**/examples/**", "!$test"]
          deny:
            - { pkg: github.com/labstack/echo, desc: only server knows echo }
            - { pkg: github.com/coder/websocket, desc: only server and its clients know WebSockets }
        database:
          files: ["!**/sql/**", "!**/cmd/racebench/**", "!$test"]
          deny:
            - { pkg: github.com/jackc/pgx, desc: only sql knows pgx }
    errcheck:
      exclude-functions:
        - (*github.com/coder/websocket.Conn).CloseNow
        - (github.com/jackc/pgx/v5.Tx).Rollback
    gocritic:
      disabled-checks: [appendAssign, ifElseChain]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: blank-imports
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,*testing.B,testing.TB" }]
        - name: context-keys-type
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: error-strings
        - name: errorf
        - name: exported
        - name: file-length-limit
          arguments: [{ max: 450 }]
        - name: increment-decrement
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: time-naming
        - name: unexported-return
        - name: unreachable-code
        - name: unused-parameter
        - name: var-declaration
        - name: var-naming

  exclusions:
    warn-unused: false
    presets: [std-error-handling]
    paths: [node_modules]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
