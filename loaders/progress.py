"""How a job tells its user what it is doing."""

from collections.abc import Callable

Say = Callable[[str], None]
"""Takes a line of progress."""
