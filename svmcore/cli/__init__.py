"""The `svmlab` command. Each subcommand imports what it needs only when it is chosen."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from svmcore.cli.startup import hurry
from svmcore.cli.terminal import warn
from svmcore.errors import SvmError
from svmcore.text import Message

_BAD_INPUT = 2
_INTERRUPTED = 130
_READER_LEFT = 141


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        from svmcore.cli.arguments import parse  # a bad limit in the environment fails from here on

        options = parse(sys.argv[1:] if arguments is None else arguments)
        if arguments is None and options.command != "serve":
            hurry()
        import_module(f"svmcore.cli.{options.command}").run(options)
        sys.stdout.flush()
    except SvmError as error:
        warn(Message("cli.error", cause=error.message))
        return _BAD_INPUT
    except MemoryError:
        warn(Message("cli.error", cause=Message("cli.out_of_memory")))
        return _BAD_INPUT
    except KeyboardInterrupt:
        warn(Message("cli.interrupted"))
        return _INTERRUPTED
    except BrokenPipeError:  # as under `| head`; without this Python complains again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _READER_LEFT
    return 0
