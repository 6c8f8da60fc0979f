version: "2"
sql:
  - engine: postgresql
    schema: migrations
    queries: queries
    gen:
      go:
        package: db
        out: internal/db
        sql_package: pgx/v5
        emit_pointers_for_null_types: true
        omit_unused_structs: true
        query_parameter_limit: 4
        overrides:
          - {db_type: timestamptz, go_type: time.Time}
          - {db_type: timestamptz, nullable: true, go_type: {type: time.Time, pointer: true}}
          - {db_type: date, go_type: time.Time}
          - {db_type: date, nullable: true, go_type: {type: time.Time, pointer: true}}
          - {db_type: pg_catalog.interval, go_type: time.Duration}
          - {db_type: pg_catalog.int2, go_type: int}
          - {db_type: pg_catalog.int4, go_type: int}
          - {db_type: pg_catalog.int4, nullable: true, go_type: {type: int, pointer: true}}
