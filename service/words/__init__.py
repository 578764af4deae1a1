"""The vocabulary, free of any database: letters, entries, patterns and senses."""
