"""Tables of documents in and tables of results out: CSV, TSV, Excel, Parquet and JSON Lines."""

EVENTS = "events"  # the `--format` that writes a table
BINARY_ENDINGS = (".xlsx", ".parquet")  # each has a module of its name, which needs the `tables` extra
TABLE_ENDINGS = (".csv", ".tsv", *BINARY_ENDINGS)
OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")  # neither read nor written
