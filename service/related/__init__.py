"""Rhymes, synonyms and other related words, by the routes of the Datamuse API."""
