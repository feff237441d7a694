"""The home page: why the widest street."""

from svmcore.ui import shell
from svmcore.ui.lesson import show_lesson
from svmcore.ui.lessons.margin import measuring, no_free_lunch, stick, why_wide

shell.enter()
show_lesson(
    stick.PLACE,
    stick.MORE_BALLS,
    why_wide.MANY_LINES,
    why_wide.TEST_ERROR,
    measuring.DISTANCE,
    measuring.RESCALING,
    measuring.SUPPORT,
    no_free_lunch.STEP,
)
