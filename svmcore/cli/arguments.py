"""The command line's grammar."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from typing import Any

from svmcore.cli.terminal import plain
from svmcore.errors import InputError
from svmcore.text import Message
from svmcore.workbench.settings import KERNELS, SCALES, Settings

SEPARATOR_NAMES = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}


def parse(arguments: Sequence[str]) -> Namespace:
    parser = ArgumentParser("svmlab", description=_help("about"))
    commands = parser.add_subparsers(dest="command", required=True)
    for name, declare in {"serve": _serve, "fit": _fit, "predict": _predict}.items():
        about = _help(name)
        declare(commands.add_parser(name, help=about, description=about, allow_abbrev=False))
    if not arguments or arguments[0].partition("=")[0] in ("--port", "--host"):
        arguments = ["serve", *arguments]
    options = parser.parse_args(arguments)
    if options.command == "fit" and not options.tune:
        for name in ("budget", "scheduler"):
            if getattr(options, name) is not None:
                raise InputError("cli.needs_tune", option=f"--{name}")
    return options


def _serve(parser: ArgumentParser) -> None:
    _add(parser, "--port", type=int, metavar="N")
    _add(parser, "--host", default="127.0.0.1", metavar="H")


def _fit(parser: ArgumentParser) -> None:
    usual = Settings()
    _add(parser, "file", metavar="FILE")
    _add(parser, "--label", metavar="COLUMN")
    _add(parser, "--test", metavar="FILE")
    _add(parser, "--kernel", choices=KERNELS, default=usual.kernel)
    _add(parser, "-C", type=float, default=usual.C, metavar="X")
    _add(parser, "--gamma", type=number_or_scale, default=usual.gamma, metavar="X")
    _add(parser, "--degree", type=int, default=usual.degree, metavar="N")
    _add(parser, "--coef0", type=float, default=usual.coef0, metavar="X")
    _add(parser, "--scale", choices=SCALES, default=usual.scale)
    _add(parser, "--balanced", action="store_true")
    _add(parser, "--folds", type=int, default=usual.folds, metavar="N")
    _add(parser, "--seed", type=int, default=usual.seed, metavar="N")
    _add(parser, "--use", action="append", default=[], metavar="COLUMN")
    _add(parser, "--ignore", action="append", default=[], metavar="COLUMN")
    _add(parser, "--sample", type=int, metavar="ROWS")
    _add(parser, "--tune", action="store_true")
    _add(parser, "--budget", type=float, metavar="SECONDS")
    _add(parser, "--scheduler", metavar="ADDRESS")
    parser.add_argument("-o", "--output", metavar="MODEL", help=_help("model_output"))
    _add(parser, "--script", metavar="OUT.py")
    _add(parser, "--json", action="store_true")
    _reading(parser)
    _add(parser, "--numeric", action="append", default=[], metavar="COLUMN")
    _add(parser, "--categorical", action="append", default=[], metavar="COLUMN")


def _predict(parser: ArgumentParser) -> None:
    _add(parser, "model", metavar="MODEL")
    _add(parser, "file", metavar="FILE")
    parser.add_argument("-o", "--output", metavar="OUT.csv", help=_help("csv_output"))
    _add(parser, "--margins", action="store_true")
    _reading(parser)


def _reading(parser: ArgumentParser) -> None:
    _add(parser, "--encoding", metavar="NAME")
    _add(parser, "--separator", choices=SEPARATOR_NAMES)
    _add(parser, "--header", action=BooleanOptionalAction)
    _add(parser, "--decimal", choices=(".", ","), metavar="MARK")
    _add(parser, "--sheet", metavar="NAME")


def number_or_scale(text: str) -> float | None:
    return None if text == "scale" else float(text)


def _add(parser: ArgumentParser, name: str, **details: Any) -> None:
    parser.add_argument(name, help=_help(name.lstrip("-")), **details)


def _help(name: str) -> str:
    return plain(Message(f"cli.help.{name}"))
