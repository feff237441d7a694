"""A step of a lesson: one idea, one picture, one thing to try."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from svmcore.ui.board.picture import Picture
from svmcore.ui.knobs import AnyKnob
from svmcore.ui.moment import Moment
from svmcore.ui.points import Points
from svmcore.ui.scene import Scene

Panel = Callable[[Moment], None]


@dataclass(frozen=True)
class Example:
    """A button that sets up a scene worth seeing. `key` is the text of its label."""

    key: str
    apply: Callable[[Scene], Scene]

    @classmethod
    def of(cls, key: str, points: Points, *settings: tuple[AnyKnob, object]) -> "Example":
        """The usual kind: these points, with these knobs set."""

        def apply(scene: Scene) -> Scene:
            for knob, value in settings:
                scene = scene.with_setting(knob, value)
            return scene.with_points(points)

        return cls(key, apply)


@dataclass(frozen=True)
class Step:
    """`key` is ``page.name``. Its texts are `.tab`, `.title`, `.body`, `.try` and perhaps `.more`.

    `draw` runs on every move of the pointer. The panels call Streamlit, and run on release.
    """

    key: str
    draw: Callable[[Moment], Picture]
    knobs: Sequence[AnyKnob] = ()
    examples: Sequence[Example] = ()
    inputs: Panel | None = None  # under the prose, shown even when `draw` fails
    details: Panel | None = None  # under the prose
    beside: Panel | None = None  # a second picture next to the board
    below: Panel | None = None  # the full width of the page
    opens_table: bool = False
    table_beside: bool = False  # next to the board, for a table that is the point of the step

    @property
    def page(self) -> str:
        return self.key.partition(".")[0]

    @property
    def name(self) -> str:
        return self.key.partition(".")[2]
