"""`svmlab fit`: from a file to a judged model."""

import json
from argparse import Namespace
from contextlib import nullcontext
from dataclasses import fields, replace

from svmcore.cli.files import check_outputs, contents, read_options, write_whole
from svmcore.cli.report import print_report
from svmcore.cli.summary import summary
from svmcore.cli.terminal import progress_bar, warn
from svmcore.tables import Kind, ReadOptions, Table, read_like, read_table
from svmcore.text import Message
from svmcore.workbench.cluster import on_cluster
from svmcore.workbench.cost import estimate_cost
from svmcore.workbench.examples import Examples, select_examples
from svmcore.workbench.model_file import dump_model
from svmcore.workbench.script import repeat_script
from svmcore.workbench.settings import Settings
from svmcore.workbench.training import Run, train
from svmcore.workbench.tuning import tune


def run(options: Namespace) -> None:
    settings = Settings(**{field.name: getattr(options, field.name) for field in fields(Settings)})
    check_outputs([options.output, options.script], [options.file, options.test])
    reading = _reading(options)
    with contents(options.file) as data:
        table = read_table(data, reading)
        examples = select_examples(table, options.label, options.use, options.ignore)
    if options.sample is not None:
        examples = examples.sample(options.sample, settings.seed)
    test = None
    if options.test is not None:
        with contents(options.test) as data:
            test = read_like(data, examples.schema, read_options(options))

    _warn_if_long(examples, settings, options)
    result = _train(examples, settings, test, options)

    if options.output is not None:
        write_whole(options.output, dump_model(result.model))
        warn(Message("cli.model_saved", file=options.output))
    if options.script is not None:
        script = repeat_script(result, options.file, reading, options.test, read_options(options))
        write_whole(options.script, script.encode())
    if options.json:
        print(json.dumps(summary(result), indent=2, allow_nan=False))
    else:
        print_report(result)


def _reading(options: Namespace) -> ReadOptions:
    kinds: dict[str, Kind] = dict.fromkeys(options.numeric, "number")
    kinds |= dict.fromkeys(options.categorical, "text")
    return replace(read_options(options), kinds=kinds)


def _warn_if_long(examples: Examples, settings: Settings, options: Namespace) -> None:
    cost = estimate_cost(examples, settings, options.tune, options.budget)
    if not cost.is_long:
        return
    warn(cost.message)
    if cost.sample_rows < len(examples):
        warn(Message("cli.try_sample", rows=cost.sample_rows))
    if cost.linear_is_quick:
        warn(Message("cli.try_linear"))


def _train(examples: Examples, settings: Settings, test: Table | None, options: Namespace) -> Run:
    with progress_bar() as progress:
        if not options.tune:
            return train(examples, settings, test, progress)
        with nullcontext() if options.scheduler is None else on_cluster(options.scheduler):
            return tune(examples, settings, test, budget=options.budget, progress=progress)
