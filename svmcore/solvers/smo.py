"""Sequential minimal optimisation on a kernel matrix that fits in memory.

    maximise    y·c - ½ cᵀKc
    subject to  lower ≤ c ≤ upper,  Σc fixed

Here c = αy, and the objective's slopes are F = y - Kc. Raising cᵢ and lowering cⱼ by the same step
keeps Σc, and pays while Fᵢ > Fⱼ. So the optimum is reached when the *gap* closes: the highest slope
of a row that can rise, less the lowest slope of a row that can fall.

The solver runs `choose_pair` and `step_pair` compiled; the lesson runs them as they stand.
"""

import numpy as np

from svmcore.arrays import Floats, Indices
from svmcore.lanes import (
    Reals,
    add_to,
    aligned,
    compiled,
    if_greater,
    inlined,
    largest,
    load,
    maximum,
    place_of_largest,
    spread,
    store,
    width,
)

Box = tuple[Floats, Floats]

# The rows of the search's state. A barrier is 0 where the move is allowed, and infinite elsewhere.
SLOPES, RISE_BARRIER, FALL_BARRIER, DIAGONAL = range(4)

_STAGE = 0.1  # a part of the problem is solved until its gap has shrunk by this factor
_REACH = 0.25  # a row that is this many gaps from breaking a condition is left out of a stage


@inlined
def begin(K: Reals, slopes: Floats, c: Floats, box: Box) -> Reals:
    """The state of a search, in the precision of K."""
    state = aligned(4, len(c), K.dtype)
    for t in range(state.shape[1]):
        is_row = t < len(c)
        state[SLOPES, t] = slopes[t] if is_row else 0
        state[DIAGONAL, t] = K[t, t] if is_row else 0
        state[RISE_BARRIER, t] = 0 if is_row and c[t] < box[1][t] else np.inf
        state[FALL_BARRIER, t] = 0 if is_row and c[t] > box[0][t] else np.inf
    return state


@inlined
def choose_pair(K: Reals, state: Reals) -> tuple[int, int, float]:
    """The steepest row i that can rise, the row j whose fall then gains most, and the gap."""
    F, diagonal = state[SLOPES], state[DIAGONAL]
    best, best_at = spread(F, -np.inf), spread(F, 0)
    for at in range(0, len(F), width(F)):
        slope = load(F, at) - load(state[RISE_BARRIER], at)
        best, best_at = maximum(slope, best), if_greater(slope, best, at, best_at)
    i = place_of_largest(best, best_at)

    best, best_at, gap = spread(F, 0), spread(F, 0), spread(F, 0)
    steepest, own, flattest = F[i], diagonal[i], _flattest(K, i)
    for at in range(0, len(F), width(F)):
        drop = maximum(steepest - load(F, at) - load(state[FALL_BARRIER], at), 0)
        curvature = maximum(own + load(diagonal, at) - 2 * load(K[i], at), flattest)
        gain = drop * drop / curvature  # twice the height of the parabola along this pair's line
        best, best_at = maximum(gain, best), if_greater(gain, best, at, best_at)
        gap = maximum(drop, gap)
    return i, place_of_largest(best, best_at), largest(gap) - state[RISE_BARRIER, i]


@inlined
def step_pair(K: Reals, state: Reals, c: Floats, box: Box, i: int, j: int) -> tuple[float, float]:
    """Go towards the top of the parabola as far as the box allows. Returns both lengths."""
    F, (lower, upper) = state[SLOPES], box
    unclipped = (F[i] - F[j]) / max(curvature_between(K, state, i, j), _flattest(K, i))
    room_to_rise, room_to_fall = upper[i] - c[i], c[j] - lower[j]
    step = min(unclipped, room_to_rise, room_to_fall)
    reach = step * (
        1 + 1e-12
    )  # land exactly on a bound: a crumb short, the row would count as free
    c[i] = upper[i] if reach >= room_to_rise else c[i] + step
    c[j] = lower[j] if reach >= room_to_fall else c[j] - step
    for t in (i, j):
        state[RISE_BARRIER, t] = 0 if c[t] < upper[t] else np.inf
        state[FALL_BARRIER, t] = 0 if c[t] > lower[t] else np.inf
    for at in range(0, len(F), width(F)):
        store(F, at, load(F, at) - step * (load(K[i], at) - load(K[j], at)))
    return step, unclipped


@inlined
def curvature_between(K: Reals, state: Reals, i: int, j: int) -> float:
    """‖phi(xᵢ) - phi(xⱼ)‖²"""
    return float(state[DIAGONAL, i] + state[DIAGONAL, j] - 2 * K[i, j])


@inlined
def step_cost(K: Reals, rows: int) -> float:
    """The time of one step, in float32 multiply-adds."""
    return 3.0 * (rows + 600) * K.itemsize


@inlined
def _flattest(K: Reals, i: int) -> float:
    """A curvature under this is rounding."""
    limits = np.finfo(K.dtype)
    return float(max(limits.eps * K[i, i], limits.tiny / limits.eps**2))


@compiled
def edges(slopes: Floats, c: Floats, box: Box) -> tuple[float, float]:
    """The highest slope of a row that can rise, and the lowest of a row that can fall."""
    high, low = -np.inf, np.inf
    for t in range(len(c)):
        high = max(high, slopes[t] if c[t] < box[1][t] else -np.inf)
        low = min(low, slopes[t] if c[t] > box[0][t] else np.inf)
    return high, low


@compiled
def in_play(slopes: Floats, c: Floats, box: Box, high: float, low: float) -> Indices:
    """The rows that are free, break an optimality condition, or come near to breaking one."""
    middle, reach = (high + low) / 2, _REACH * (high - low)
    rows, count = np.empty(len(c), np.intp), 0
    for t in range(len(c)):
        may_rise = (c[t] < box[1][t]) & (slopes[t] > middle - reach)
        may_fall = (c[t] > box[0][t]) & (slopes[t] < middle + reach)
        rows[count] = t
        count += int(may_rise | may_fall)
    return rows[:count]


@compiled
def best_offset(slopes: Floats, c: Floats, box: Box) -> float:
    """Each free row asks for b = its slope. Without any, b is the middle of what is allowed."""
    total, free = 0.0, 0
    for t in range(len(c)):
        if box[0][t] < c[t] < box[1][t]:
            total, free = total + slopes[t], free + 1
    if free:
        return total / free
    high, low = edges(slopes, c, box)
    return (high + low) / 2


@compiled
def follow_C(slopes: Floats, c: Floats, y: Floats, old: Box, new: Box, ratio: float) -> bool:
    """Where most multipliers are at the old C, they will be at the new one: scale them all.

    Returns whether it did.
    """
    at_cost = held = 0
    for t in range(len(c)):
        at_cost, held = at_cost + int(c[t] == old[0][t] + old[1][t]), held + int(c[t] != 0)
    if 2 * at_cost <= held:
        return False
    for t in range(len(c)):
        scaled = min(max(c[t] * ratio, new[0][t]), new[1][t])
        c[t] = new[0][t] + new[1][t] if c[t] == old[0][t] + old[1][t] else scaled
        slopes[t] = y[t] - ratio * (y[t] - slopes[t])
    return True


@compiled
def optimise(K: Reals, slopes: Floats, c: Floats, box: Box, goal: float, most_work: float) -> float:
    """Improve `c` and its `slopes` in place until the gap is under `goal`, or the work is spent.

    Returns the work done, in multiply-adds. It goes in stages, on the rows still in play where
    they are few enough to be worth a smaller matrix.
    """
    count, steps, work = len(c), 0, 0.0
    while work < most_work:
        high, low = edges(slopes, c, box)
        if not high - low >= goal:
            break
        rows = in_play(slopes, c, box, high, low)
        most_steps = max(count // 4, steps // 2, 64)
        if 4 * len(rows) ** 2 < (count - len(rows)) * most_steps:
            part = _submatrix(K, rows)
        else:
            part, rows = K, np.arange(count)
        middle = (high + low) / 2
        moved, centred, part_box = _gathered(rows, slopes, middle, c, box)
        state = begin(part, centred, moved, part_box)
        stage_goal = max(0.95 * goal, _STAGE * (high - low))
        cost = step_cost(K, len(rows))
        for _ in range(min(most_steps, int((most_work - work) / cost) + 1)):
            i, j, gap = choose_pair(part, state)
            if not gap >= stage_goal:
                break
            step_pair(part, state, moved, part_box, i, j)
            steps, work = steps + 1, work + cost
        if len(rows) < count:
            move_rows(K, slopes, c, rows, moved)
        else:
            for t in range(count):
                c[t], slopes[t] = moved[t], state[SLOPES, t] + middle
        work += 1000 * count
    return work


@inlined
def _gathered(
    rows: Indices, slopes: Floats, middle: float, c: Floats, box: Box
) -> tuple[Floats, Floats, Box]:
    """Slopes are measured from the middle of the gap, where float32 has the most digits."""
    copy = np.empty((4, len(rows)))
    for t, row in enumerate(rows):
        copy[0, t], copy[1, t] = c[row], slopes[row] - middle
        copy[2, t], copy[3, t] = box[0][row], box[1][row]
    return copy[0], copy[1], (copy[2], copy[3])


@inlined
def _submatrix(K: Reals, rows: Indices) -> Reals:
    part = aligned(len(rows), len(rows), K.dtype)
    for s in range(len(rows)):
        source, target = K[rows[s]], part[s]
        for t in range(len(rows)):
            target[t] = source[np.uintp(rows[t])]
        for t in range(len(rows), len(target)):
            target[t] = 0
    return part


@inlined
def move_rows(K: Reals, slopes: Floats, c: Floats, rows: Indices, moved: Floats) -> None:
    """Give these rows their `moved` multipliers, and bring every slope up to date."""
    fall = aligned(1, len(c), np.float64)[0]
    for t in range(len(fall)):
        fall[t] = 0
    for t, row in enumerate(rows):
        change, c[row] = moved[t] - c[row], moved[t]
        if change:
            for at in range(0, len(fall), width(K)):
                add_to(fall, at, change * load(K[row], at))
    for t in range(len(c)):
        slopes[t] -= fall[t]
