"""The loader's one kind of failure."""

from service.errors import Problem


class LoadError(Problem):
    """A job that stopped. The live dictionaries are as they were."""
