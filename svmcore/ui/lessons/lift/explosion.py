"""Written-out features multiply with the degree and the inputs; the kernel's cost barely moves."""

from dataclasses import replace

from svmcore.geometry.expansion import cost_of_inner_product
from svmcore.kernels import Polynomial
from svmcore.text import Message
from svmcore.ui import visitor, widgets
from svmcore.ui.board.picture import Picture, Readout
from svmcore.ui.figures.kernel_charts import cost_chart
from svmcore.ui.knobs import Count
from svmcore.ui.lessons.lift.fitting import DEGREE, fit, picture_of
from svmcore.ui.moment import Moment
from svmcore.ui.scene import MARGIN_KNOBS
from svmcore.ui.step import Example, Step

INPUTS = Count("lift.inputs", 100, 1, 1_000)

_DIGIT_IMAGE = Example(
    "lift.use.image", lambda scene: scene.with_setting(INPUTS, 28 * 28).with_setting(DEGREE, 4)
)


def draw(moment: Moment) -> Picture:
    inputs, degree = INPUTS(moment.scene), DEGREE(moment.scene)
    cost = cost_of_inner_product(inputs, degree)
    readouts = [
        Readout("lift.explosion.features", float(cost.features), "slack"),
        Readout("lift.explosion.by_kernel", cost.by_kernel, "street"),
    ]
    picture = picture_of(fit(moment, Polynomial(degree)), moment, readouts)
    here = cost_of_inner_product(2, degree).features
    return replace(
        picture,
        note=picture.note or Message("lift.explosion.here", features=here),
        formula=Message(
            "lift.explosion.formula", top=inputs + degree, p=degree, features=float(cost.features)
        ),
    )


def _show(moment: Moment) -> None:
    inputs, degrees = INPUTS(moment.scene), range(DEGREE.low, DEGREE.high + 1)
    costs = {degree: cost_of_inner_product(inputs, degree) for degree in degrees}
    figure = cost_chart(costs, inputs, DEGREE(moment.scene), visitor.language())
    widgets.show_chart(figure, "costs", visitor.say_plain("lift.explosion.alt"))


STEP = Step(
    "lift.explosion",
    draw,
    knobs=(DEGREE, INPUTS, *MARGIN_KNOBS),
    examples=(_DIGIT_IMAGE,),
    beside=_show,
)
