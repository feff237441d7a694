"""What one visitor has on the Data page. It lives in their session's memory and nowhere else."""

from dataclasses import dataclass, field, replace

from svmcore.errors import InputError
from svmcore.tables import ReadOptions, Table, read_table, suggest_label
from svmcore.text import Message
from svmcore.ui import visitor
from svmcore.ui.jobs import forget_job
from svmcore.workbench.examples import Examples, select_examples
from svmcore.workbench.grid import Cell
from svmcore.workbench.model import Model
from svmcore.workbench.model_file import load_model, looks_like_model
from svmcore.workbench.settings import Settings
from svmcore.workbench.training import Run


@dataclass(frozen=True, eq=False)
class Source:
    """A file, and how to read it. `sample` is set for one of the built-in data sets."""

    name: str
    data: bytes = field(repr=False)
    options: ReadOptions = field(default_factory=ReadOptions)
    sample: str | None = None


@dataclass(frozen=True, eq=False)
class Refusal:
    source: Source
    reason: Message


@dataclass(frozen=True)
class Selection:
    """What to predict, and from which columns and how many rows."""

    label: str
    use: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    sample_rows: int | None = None


@dataclass(frozen=True, eq=False)
class Loaded:
    """A file that could be read. `examples` is the reason instead, if nothing can be learnt."""

    source: Source
    table: Table
    selection: Selection
    examples: Examples | Message

    @classmethod
    def of(cls, source: Source, table: Table, selection: Selection) -> "Loaded":
        try:
            examples = select_examples(table, selection.label, selection.use, selection.ignore)
        except InputError as error:
            return cls(source, table, selection, error.message)
        return cls(source, table, selection, examples.sample(selection.sample_rows or table.rows))


@dataclass(frozen=True, eq=False)
class Search:
    """A tuning that was asked for. `cells` fills as it runs."""

    examples: Examples
    settings: Settings
    budget: float
    cells: list[Cell] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class SavedModel:
    name: str
    model: Model


@dataclass
class Desk:
    loaded: Loaded | None = None
    settings: Settings = field(default_factory=Settings)
    search: Search | None = None
    tuned: Run | None = None
    second: Source | None = None
    saved: SavedModel | None = None
    refusals: dict[str, Refusal] = field(default_factory=dict)  # by the uploader's name
    picks: dict[str, object] = field(default_factory=dict)  # what each panel is showing

    def take(self, source: Source) -> None:
        """Whatever was put in the main box: a table to learn from, or a saved model."""
        if looks_like_model(source.data):
            self.open_model(source, box="file")
            self.picks["view"] = "predict"
        else:
            self.open(source)

    def open_model(self, source: Source, box: str = "model") -> None:
        try:
            self.saved = SavedModel(source.name, load_model(source.data))
        except InputError as error:
            self.refusals[box] = Refusal(source, error.message)

    def open(self, source: Source) -> None:
        """Read a file, or the same file in another way. If that fails, nothing else changes."""
        try:
            table = read_table(source.data, source.options)
        except InputError as error:
            self.refusals["file"] = Refusal(source, error.message)
            return
        self.refusals.pop("file", None)
        before, selection = self.loaded, Selection(suggest_label(table))
        if before is None or before.source.data is not source.data:
            self.close()
            self.saved = None  # or Predict would go on with it, and not with the new model
        elif before.table.names == table.names:
            selection = before.selection
        self.loaded = Loaded.of(source, table, selection)

    def close(self) -> None:
        """Forget the file and all that came of it. A saved model does not depend on it."""
        self.loaded = self.search = self.tuned = self.second = None
        self.settings = Settings()
        self.picks.clear()
        for job in list(visitor.own("jobs", dict[str, object])):
            if job.startswith("data_"):  # results hold the rows they came from
                forget_job(job)

    def select(self, **changes: object) -> None:
        if loaded := self.loaded:
            selection = replace(loaded.selection, **changes)  # type: ignore[arg-type]
            self.loaded = Loaded.of(loaded.source, loaded.table, selection)

    def leave_out(self, column: str) -> None:
        if self.loaded:
            self.select(ignore=(*self.loaded.selection.ignore, column))

    def adjust(self, **changes: object) -> None:
        self.settings = replace(self.settings, **changes)  # type: ignore[arg-type]

    def tuned_run(self, examples: Examples) -> Run | None:
        """The result of tuning, for as long as it is what the controls describe."""
        run = self.tuned
        return run if run and run.examples is examples and run.settings == self.settings else None


def desk() -> Desk:
    return visitor.own("desk", Desk)
