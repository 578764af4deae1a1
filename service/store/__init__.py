"""Tables, engines and every read query. Only this package tells MySQL from SQLite."""
