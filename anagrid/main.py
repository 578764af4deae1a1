"""The entry point. Exit status: 0 done, 1 no match or a failed job, 2 wrong usage."""

import io
import os
import sys
from collections.abc import Sequence

from anagrid.parser import QUERY_COMMANDS, parse
from anagrid.terminal import say
from service.errors import BadInput, Problem

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        # These are slow to import, and --help needs none of them.
        from service.settings import Settings  # noqa: PLC0415

        settings = Settings.from_environment()
        if options.command.startswith("make "):
            from anagrid.make import make  # noqa: PLC0415

            status = make(settings, options)
        elif options.command in QUERY_COMMANDS:
            from anagrid.queries import ask  # noqa: PLC0415

            status = ask(settings, options)
        else:
            from anagrid.admin import COMMANDS  # noqa: PLC0415

            status = COMMANDS[options.command](settings, options)
        sys.stdout.flush()
        return status
    except Problem as problem:
        say(f"anagrid: {problem.for_operator()}")
        return 2 if isinstance(problem, BadInput) else 1
    except MemoryError:
        pass  # leaving this block frees what the job held, so that the message can be printed
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        say("anagrid: interrupted")
        return _INTERRUPTED
    say("anagrid: Out of memory, so nothing was changed. Allow more, or load a smaller file.")
    return 1
