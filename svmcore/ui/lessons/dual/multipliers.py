"""The optimal α: drawn on the points, checked by the KKT conditions, and used with a kernel."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from svmcore.arrays import Floats
from svmcore.geometry.contours import iso_lines
from svmcore.solution import Role, Solution
from svmcore.text import Message
from svmcore.text.formats import number
from svmcore.ui.board import drawing
from svmcore.ui.board.picture import Curves, Marks, Picture, Readout, Shape, Value
from svmcore.ui.knobs import Toggle
from svmcore.ui.lessons.common import listed_points, preset_example, route_caption, street
from svmcore.ui.moment import Moment
from svmcore.ui.scene import COST, DEGREE, GAMMA, KERNEL, KERNEL_KNOBS, MARGIN, MARGIN_KNOBS, Scene
from svmcore.ui.step import Example, Step

OTHER_ALPHA = Toggle("dual.other_alpha")

_MOST_TAGS = 8
# The steps that come before kernels offer them only to a visitor who has already chosen one.
_KERNEL_ONCE_MET = replace(KERNEL, shown_if=lambda scene: KERNEL.name in scene.settings)
_EARLY_KNOBS = (*MARGIN_KNOBS, _KERNEL_ONCE_MET, GAMMA, DEGREE)

_Columns = Mapping[str, Sequence[Value] | Floats]


def alpha_marks(alpha: Floats) -> Marks:
    support = np.flatnonzero(alpha)
    tagged = support if len(support) <= _MOST_TAGS else ()
    return Marks(support, weights=alpha, tags={int(row): number(alpha[row], 3) for row in tagged})


def _solve(moment: Moment) -> Solution:
    return moment.solve(method="dual")


def _point(moment: Moment) -> Message:
    is_lifted = KERNEL(moment.scene) != "linear"
    return Message("dual.weights.lifted_point" if is_lifted else "dual.weights.point")


def _columns(solution: Solution, checks: _Columns) -> _Columns:
    return {
        "model.column.alpha": solution.alpha,
        "model.column.margin": solution.functional_margins,
        **checks,
        "model.column.role": [Message(f"model.role.{role}") for role in solution.roles],
    }


def _gap_readout(solution: Solution) -> Readout:
    return Readout("model.gap", number(abs(solution.duality_gap), 1), "street")


def _draw_weights(moment: Moment) -> Picture:
    solution = _solve(moment)
    problem = solution.problem
    bound = Message(
        "dual.weights.unbounded" if problem.is_hard else "dual.weights.bounded", C=problem.C
    )
    return Picture(
        street(moment, solution),
        [
            Readout("model.primal", solution.objective),
            Readout("model.dual", solution.dual_objective),
            _gap_readout(solution),
        ],
        alpha_marks(solution.alpha),
        note=drawing.remark_on(solution),
        formula=Message(
            "dual.weights.formula", point=_point(moment), bound=bound, value=solution.dual_objective
        ),
        columns=_columns(solution, {}),
    )


def _show_route(moment: Moment) -> None:
    route_caption(_solve(moment))


def _draw_conditions(moment: Moment) -> Picture:
    solution = _solve(moment)
    other = solution.other_alpha
    if other is not None and OTHER_ALPHA(moment.scene):
        solution = replace(solution, alpha=other)
    kkt = solution.kkt
    residuals = {
        "dual.kkt.feasibility": np.maximum(kkt.feasibility, kkt.box),
        "dual.kkt.margin_slackness": kkt.margin_slackness,
        "dual.kkt.cost_slackness": kkt.cost_slackness,
    }
    spelled = {key: [number(value, 1) for value in values] for key, values in residuals.items()}
    touching = [row for row, role in enumerate(solution.roles) if role == Role.TOUCHING]
    if other is not None:
        note = Message("dual.kkt.one_of_many")
    else:
        note = Message("dual.kkt.touching" if touching else "dual.kkt.unique")
    return Picture(
        [*street(moment, solution), *_other_offsets(moment, solution)],
        [
            Readout("dual.kkt.worst", number(kkt.worst, 1), "street"),
            Readout("dual.kkt.balance", number(max(kkt.balance, kkt.stationarity), 1)),
        ],
        replace(alpha_marks(solution.alpha), lit=touching),
        note=drawing.remark_on(solution) or note,
        formula=Message("dual.kkt.formula", point=_point(moment)),
        columns=_columns(solution, {"model.column.slack": solution.slack, **spelled}),
        knobs=[] if other is None else [OTHER_ALPHA],
    )


def _other_offsets(moment: Moment, solution: Solution) -> list[Shape]:
    """The boundaries at the two ends of the interval of b."""
    low, high = solution.b_interval
    frame = moment.scene.points.frame
    ends = (low, high) if low < high else ()
    return [Curves(iso_lines(solution.decision, frame, solution.b - b), "yours") for b in ends]


def _draw_kernel(moment: Moment) -> Picture:
    solution = _solve(moment)
    kernel = Message(
        f"dual.kernel.{KERNEL(moment.scene)}",
        gamma=GAMMA(moment.scene),
        degree=DEGREE(moment.scene),
    )
    return replace(
        _draw_weights(moment),
        readouts=[
            drawing.margin_readout(solution),
            drawing.support_readout(solution),
            _gap_readout(solution),
        ],
        formula=Message("dual.kernel.formula", kernel=kernel, b=solution.b),
    )


def _odd_case(
    name: str, rows: Sequence[tuple[float, float, int]], C: float | None = None
) -> Example:
    """These need the linear kernel, but must not bring up its switch before kernels are taught."""
    margin = [(MARGIN, "hard")] if C is None else [(MARGIN, "soft"), (COST, C)]
    example = Example.of(f"dual.kkt.{name}", listed_points(rows), *margin)

    def apply(scene: Scene) -> Scene:
        is_lifted = KERNEL(scene) != "linear"
        return example.apply(scene.with_setting(KERNEL, "linear") if is_lifted else scene)

    return replace(example, apply=apply)


_ODD_CASES = (
    _odd_case("touch", [(1, 0, 1), (1, 1.5, 1), (-1, 0, -1)]),
    _odd_case("square", [(1, 1, 1), (1, -1, 1), (-1, 1, -1), (-1, -1, -1)]),
    _odd_case("interval", [(-2, 0, -1), (-1, 0, -1), (0.5, 0, 1), (2.5, 0, 1)], C=0.05),
)
_CURVED = ((KERNEL, "rbf"), (GAMMA, GAMMA.default), (MARGIN, "hard"))

WEIGHTS = Step("dual.weights", _draw_weights, _EARLY_KNOBS, details=_show_route)
CONDITIONS = Step("dual.kkt", _draw_conditions, _EARLY_KNOBS, _ODD_CASES, table_beside=True)
KERNELS = Step(
    "dual.kernel",
    _draw_kernel,
    (*MARGIN_KNOBS, *KERNEL_KNOBS),
    [preset_example(name, *_CURVED, size=60) for name in ("rings", "moons")],
)
