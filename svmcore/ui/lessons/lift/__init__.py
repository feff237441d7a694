"""The Lift page: from a parabola, through three exact 3D views, to the kernel trick."""

from svmcore.ui.lessons.lift import bumps, explicit, explosion, gram, trick, views, warmup

STEPS = (
    warmup.STEP,
    explicit.THROW,
    explicit.MAPS,
    views.HEIGHT,
    views.PROJECTION,
    trick.STEP,
    gram.STEP,
    explosion.STEP,
    bumps.STEP,
)
