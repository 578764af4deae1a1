"""Versions that are word lists: loading, storing, dropping and exporting them."""
