"""The only writer.

A load has three stages, each a folder: `reading` turns files into rows, `collecting` merges rows
into entries, and `publishing` puts a new version in place. Each kind of version has a folder with
its jobs and its stored form: `word_lists` and `definitions`. `builtin` is the English word list.
"""
