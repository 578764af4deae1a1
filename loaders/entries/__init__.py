"""The second stage: rows to scored, tagged entries, merged by their letters."""
