"""Everything that reads: the vocabulary, the store, the solvers, the API and the page."""

__version__ = "1.2.0"
