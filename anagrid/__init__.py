"""The `anagrid` command."""
