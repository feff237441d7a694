"""What the lane operations compile to: LLVM vectors, which become the processor's own SIMD."""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, models, register_model, type_callable

from svmcore import lanes

# A tile holds four sets of lanes at once. At these sizes they fill half of the registers.
_FEATURES = cpu_target.target_context.codegen().magic_tuple()[2]
_BITS = 2048 if "+avx512f" in _FEATURES else 512


class LaneType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype, self.count = dtype, _BITS // dtype.bitwidth
        super().__init__(f"Lanes({dtype})")


@register_model(LaneType)
class _LaneModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: LaneType) -> None:
        element = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(element, kind.count))


class _Call:
    """One use of a lane operation, with what it takes to emit its instructions."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        self.context, self.builder = context, builder
        self.types, self.values = signature.args, values
        self.kind = _lanes_among(*self.types) or LaneType(self.types[0].dtype)
        self.vector = context.get_value_type(self.kind)

    def lanes(self, position: int) -> Any:
        """An argument as lanes. A scalar is rounded to their precision and put in each."""
        value, kind = self.values[position], self.types[position]
        if isinstance(kind, LaneType):
            return value
        return self.spread(self.context.cast(self.builder, value, kind, self.kind.dtype))

    def spread(self, scalar: Any) -> Any:
        first = self.builder.insert_element(self.constant(0.0), scalar, ir.IntType(32)(0))
        zeros = ir.VectorType(ir.IntType(32), self.kind.count)(None)
        return self.builder.shuffle_vector(first, first, zeros)

    def constant(self, value: float) -> Any:
        return self.vector([value] * self.kind.count)

    def address(self, vector: Any) -> Any:
        """Of array[at], for the first two arguments."""
        array = self.context.make_array(self.types[0])(self.context, self.builder, self.values[0])
        start = self.builder.gep(array.data, [self.values[1]])
        return self.builder.bitcast(start, vector.as_pointer())

    def reduce(self, name: str, vector: Any) -> Any:
        full_name = f"llvm.vector.reduce.{name}.v{self.kind.count}f{self.kind.dtype.bitwidth}"
        signature = ir.FunctionType(self.vector.element, [self.vector])
        function = cgutils.get_or_insert_function(self.builder.module, signature, full_name)
        return self.builder.call(function, [vector], fastmath=("nnan", "nsz"))


def _lanes_among(*kinds: Any) -> LaneType | None:
    return next((kind for kind in kinds if isinstance(kind, LaneType)), None)


def _emits(operation: Any, typer: Callable[..., Any]) -> Callable[[Callable[[_Call], Any]], None]:
    """Teach numba an operation. `typer` gives the type of its result from those of its inputs."""

    def register(emit: Callable[[_Call], Any]) -> None:
        type_callable(operation)(lambda _: typer)
        lower_builtin(operation, types.VarArg(types.Any))(lambda *call: emit(_Call(*call)))

    return register


def _teach_arithmetic(operation: Any, instruction: str) -> None:
    def emit(*arguments: Any) -> Any:
        call = _Call(*arguments)
        fused = ("contract",)  # a product and a sum may become one instruction
        return getattr(call.builder, instruction)(call.lanes(0), call.lanes(1), flags=fused)

    type_callable(operation)(lambda _: lambda left, right: _lanes_among(left, right))
    for operands in (LaneType, LaneType), (LaneType, types.Number), (types.Number, LaneType):
        lower_builtin(operation, *operands)(emit)


_teach_arithmetic(operator.add, "fadd")
_teach_arithmetic(operator.sub, "fsub")
_teach_arithmetic(operator.mul, "fmul")
_teach_arithmetic(operator.truediv, "fdiv")


@_emits(lanes.width, lambda array: types.intp)
def _width(call: _Call) -> Any:
    return call.context.get_constant(types.intp, call.kind.count)


@_emits(lanes.spread, lambda like, value: LaneType(like.dtype))
def _spread(call: _Call) -> Any:
    return call.lanes(1)


@_emits(lanes.load, lambda array, at: LaneType(array.dtype))
def _load(call: _Call) -> Any:
    return call.builder.load(call.address(call.vector), align=4)


@_emits(lanes.store, lambda array, at, values: types.none)
def _store(call: _Call) -> Any:
    call.builder.store(call.lanes(2), call.address(call.vector), align=4)
    return call.context.get_dummy_value()


@_emits(lanes.add_to, lambda totals, at, values: types.none)
def _add_to(call: _Call) -> Any:
    builder = call.builder
    wide = ir.VectorType(call.context.get_value_type(call.types[0].dtype), call.kind.count)
    address = call.address(wide)
    total = builder.fadd(builder.load(address, align=4), builder.fpext(call.lanes(2), wide))
    builder.store(total, address, align=4)
    return call.context.get_dummy_value()


@_emits(lanes.if_greater, lambda left, right, then, otherwise: _lanes_among(left, right))
def _if_greater(call: _Call) -> Any:
    is_greater = call.builder.fcmp_ordered(">", call.lanes(0), call.lanes(1))
    return call.builder.select(is_greater, call.lanes(2), call.lanes(3))


@_emits(lanes.largest, lambda values: values.dtype)
def _largest(call: _Call) -> Any:
    return call.reduce("fmax", call.lanes(0))


@_emits(lanes.place_of_largest, lambda values, loaded_at: types.intp)
def _place_of_largest(call: _Call) -> Any:
    builder, values = call.builder, call.lanes(0)
    places = builder.fadd(call.lanes(1), call.vector([float(k) for k in range(call.kind.count)]))
    # An unordered comparison, so that even NaN leads to a place inside the array.
    wins = builder.fcmp_unordered("==", values, call.spread(call.reduce("fmax", values)))
    first = call.reduce("fmin", builder.select(wins, places, call.constant(math.inf)))
    return builder.fptosi(first, call.context.get_value_type(types.intp))


@_emits(lanes.exp2, lambda values: values)
def _exp2(call: _Call) -> Any:
    """2^x = 2^k 2^r, for the nearest integer k: a polynomial in r, with k added to its exponent."""
    builder, bits = call.builder, call.kind.dtype.bitwidth
    digits, degree = (23, 6) if bits == 32 else (52, 11)
    floor = call.constant(-float(bits))  # far below rounding, and far above the slow denormals
    x = builder.select(builder.fcmp_ordered(">", floor, call.lanes(0)), floor, call.lanes(0))
    rounder = call.constant(1.5 * 2**digits)  # adding this leaves k in the last bits
    rounded = builder.fadd(x, rounder)
    r = builder.fsub(x, builder.fsub(rounded, rounder))
    highest, *others = _exp2_coefficients(degree)
    power = call.constant(highest)
    for coefficient in others:
        product = builder.fmul(power, r, flags=("contract",))
        power = builder.fadd(product, call.constant(coefficient), flags=("contract",))
    integers = ir.VectorType(ir.IntType(bits), call.kind.count)
    k = builder.shl(builder.bitcast(rounded, integers), integers([digits] * call.kind.count))
    return builder.bitcast(builder.add(builder.bitcast(power, integers), k), call.vector)


def _exp2_coefficients(degree: int) -> list[float]:
    """Highest first, for |r| ≤ ½: the Taylor series, shortened in the Chebyshev basis."""
    taylor = np.polynomial.Polynomial([math.log(2) ** k / math.factorial(k) for k in range(1, 20)])
    shortened = taylor.convert([-0.5, 0.5], np.polynomial.Chebyshev).truncate(degree)
    return [*shortened.convert(kind=np.polynomial.Polynomial).coef[::-1].tolist(), 1.0]
