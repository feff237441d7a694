"""Mehrotra's predictor-corrector method for a soft margin in written-out features.

    minimise    ½‖w‖² + costs·ξ
    subject to  Z v + ξ - 1 = surplus,  ξ ≥ 0,  surplus ≥ 0

where v = (w, b) and each row of Z is y (x, 1). α multiplies the surplus and costs - α multiplies ξ.
Eliminating all but v leaves one small linear system a step, whatever the number of rows.
"""

import numpy as np

from svmcore.arrays import Floats
from svmcore.threads import Pulse

_MOST_STEPS = 150
_TO_THE_WALL = 0.99


def estimate(
    X: Floats, y: Floats, costs: Floats, accuracy: float, pulse: Pulse
) -> tuple[Floats, Floats]:
    """The v and α of the best step taken. No α is exactly 0 or C: that is the active set's job."""
    Z = np.column_stack([X, np.ones(len(X))]) * y[:, np.newaxis]
    ridge = np.append(np.ones(X.shape[1]), 0)
    v = np.zeros(Z.shape[1])
    duals = np.array([costs, costs]) / 2  # α and costs - α
    slacks = np.ones_like(duals) * [[1], [2]]  # the surplus and ξ
    least_error, best = np.inf, (v, duals[0])
    for _ in range(_MOST_STEPS):
        pulse()
        margins, pull = Z @ v, duals[0] @ Z
        primal = v[:-1] @ v[:-1] / 2 + costs @ np.maximum(0, 1 - margins)
        dual = duals[0].sum() - pull[:-1] @ pull[:-1] / 2
        error = max(abs(primal - dual) / primal, abs(pull[-1]) / duals[0].sum())
        if error < least_error:
            least_error, best = error, (v, duals[0])
        if error < accuracy or (duals * slacks).sum() < 1e-3 * accuracy * primal:
            break
        newton = _Newton(Z, ridge, duals, slacks, ridge * v - pull, margins)
        try:
            v_move, dual_move, slack_move = newton.corrected_move()
        except np.linalg.LinAlgError:
            break
        v, duals, slacks = v + v_move, duals + dual_move, slacks + slack_move
    return best


class _Newton:
    """The optimality conditions, made linear at one point."""

    def __init__(
        self,
        Z: Floats,
        ridge: Floats,
        duals: Floats,
        slacks: Floats,
        drift: Floats,
        margins: Floats,
    ) -> None:
        self.Z, self.duals, self.slacks, self.drift = Z, duals, slacks, drift
        self.excess = margins + slacks[1] - 1 - slacks[0]
        self.ratios = slacks / duals
        self.weights = 1 / (self.ratios[0] + self.ratios[1])
        weighted = Z * np.sqrt(self.weights)[:, np.newaxis]
        self.system = weighted.T @ weighted + np.diag(ridge)

    def corrected_move(self) -> tuple[Floats, Floats, Floats]:
        """See how far a move straight at the optimum gets, and aim the real one accordingly."""
        duals, slacks = self.duals, self.slacks
        _, dual_move, slack_move, room = self._move(-slacks)
        length = min(1.0, room)
        now = (duals * slacks).mean()
        then = ((duals + length * dual_move) * (slacks + length * slack_move)).mean()
        aim = now * (then / now) ** 3 - length * dual_move * slack_move
        v_move, dual_move, slack_move, room = self._move(aim / duals - slacks)
        length = min(1.0, _TO_THE_WALL * room)
        return length * v_move, length * dual_move, length * slack_move

    def _move(self, wanted: Floats) -> tuple[Floats, Floats, Floats, float]:
        """The move that changes each dual × slack by dual × `wanted`, and the room it has."""
        push = wanted[0] - wanted[1] - self.excess
        v_move = np.linalg.solve(self.system, (self.weights * push) @ self.Z - self.drift)
        alpha_move = self.weights * (push - self.Z @ v_move)
        dual_move = np.array([alpha_move, -alpha_move])
        slack_move = wanted - self.ratios * dual_move
        steepest = -min((dual_move / self.duals).min(), (slack_move / self.slacks).min())
        return v_move, dual_move, slack_move, 1 / max(1e-9, steepest)
