"""One colour, one meaning, on every page.

The board and the prose take these from the theme, which has a light and a dark shade of each.
Charts cannot ask which is on show, so they use shades that stand out against both.
"""

POSITIVE = "#2a84d2"  # class +1, circles; :blue[] in prose
NEGATIVE = "#d9730d"  # class -1, triangles; :orange[]
STREET = "#12997a"  # the margin and the optimum; :green[]
SLACK = "#dc4568"  # violations and errors; :red[]
YOURS = "#9468e0"  # what the learner sets, and the enclosing ball; :violet[]
FAINT = "#848b98"  # guides and baselines; :gray[]


def tint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"
