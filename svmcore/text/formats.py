"""How numbers and users' text are spelled on a page."""

import math
import re


def number(value: float, digits: int = 4) -> str:
    """A float to a few significant digits, with a true minus sign."""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if 10**digits <= abs(value) < 1e7:
        return f"{value:.0f}".replace("-", "−")
    text = f"{value + 0.0:.{digits}g}"  # adding zero turns -0.0 into 0.0
    return re.sub(r"e\+?(-?)0?", r"e\1", text).replace("-", "−")


def tex_number(value: float, digits: int = 4) -> str:
    text = number(value, digits).replace("−", "-").replace("∞", r"\infty")
    return re.sub(r"e(-?\d+)", r"\\times 10^{\1}", text)


def code_span(text: str) -> str:
    """Markdown that shows `text` literally: no emphasis, link, image or formula."""
    longest_run = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * (longest_run + 1)
    return f"{fence} {' '.join(text.split())} {fence}"
