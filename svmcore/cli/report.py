"""A run, told to a person."""

from svmcore.cli.terminal import say, say_table
from svmcore.tables.names import some
from svmcore.text import Message
from svmcore.text.formats import number
from svmcore.workbench.evaluation import Evaluation
from svmcore.workbench.grid import Tuning
from svmcore.workbench.training import Run

_MOST_NAMES = 12
_MOST_CLASSES_IN_A_MATRIX = 12


def print_report(run: Run) -> None:
    examples, roles, reading = run.examples, run.examples.roles, run.examples.table.reading
    if reading.format == "text":
        say(
            Message(
                "cli.read.header" if reading.header else "cli.read.no_header",
                encoding=reading.encoding,
                separator=repr(reading.separator),
                decimal=repr(reading.decimal),
            )
        )
    say(Message("cli.rows", rows=len(examples), label=roles.label, classes=len(examples.classes)))
    for kind, names in {"numeric": roles.numeric, "categorical": roles.categorical}.items():
        if names:
            say(Message(f"cli.{kind}", count=len(names), names=some(names, _MOST_NAMES)))
    for note in examples.receipt:
        say(note)
    if run.tuning is not None:
        _print_grid(run.tuning)
    say()
    say(_model_line(run))
    for note in run.notes:
        say(note)
    for evaluation in filter(None, (run.validation, run.test)):
        _print_scores(evaluation)


def _model_line(run: Run) -> Message:
    parameters = {"C": run.settings.C, **vars(run.model.machine.kernel)}
    return Message(
        "cli.model",
        kernel=run.settings.kernel,
        parameters=[f"{name} = {number(value)}" for name, value in parameters.items()],
        scale=run.settings.scale,
        vectors=len(run.support),
    )


def _print_grid(tuning: Tuning) -> None:
    grid = tuning.grid
    scores = {
        (cell.C, cell.value): f"{'*' * (cell == tuning.best)}{cell.score:.1%}"
        for cell in tuning.cells
    }
    corner = "C" if grid.parameter is None else f"C \\ {grid.parameter}"
    say()
    say(Message("cli.grid", metric=Message(f"cli.{tuning.metric}")))
    say_table(
        [
            [corner, *("" if value is None else number(value) for value in grid.values)],
            *([number(C), *(scores.get((C, v), "-") for v in grid.values)] for C in grid.Cs),
        ]
    )


def _print_scores(evaluation: Evaluation) -> None:
    say()
    for sentence in (evaluation.method, *evaluation.caveats):
        say(sentence)
    overall = {
        "accuracy": _percent(evaluation.accuracy),
        "baseline": _percent(evaluation.baseline),
        "balanced_accuracy": _percent(evaluation.balanced_accuracy),
    }
    if evaluation.roc is not None:
        overall["roc_area"] = f"{evaluation.roc.area:.4f}"
    say_table([[Message(f"cli.{name}"), value] for name, value in overall.items()])
    say()
    shown = evaluation.classes if len(evaluation.classes) <= _MOST_CLASSES_IN_A_MATRIX else ()
    headings = [Message(f"cli.heading.{name}") for name in ("class", "rows", "precision", "recall")]
    rows: list[list[Message | str]] = [
        [*headings, *(Message("cli.heading.called", name=name) for name in shown)]
    ]
    for score, counts in zip(evaluation.by_class, evaluation.confusion, strict=True):
        rates = _percent(score.precision), _percent(score.recall)
        rows.append([score.name, str(score.rows), *rates, *map(str, counts[: len(shown)])])
    say_table(rows)


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.3%}"
