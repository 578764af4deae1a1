"""The only writer: read a format, collect entries, build a version, publish it."""
