"""The 3D view: a Streamlit component that plays a `Film` with plotly.js.

`st.plotly_chart` would reset the camera on Play and on every edit.
"""

from pathlib import Path

import plotly

from svmcore.ui.assets import folder_url, mount_module
from svmcore.ui.figures.film import Film
from svmcore.ui.visitor import say_plain

_PLOTLY = Path(plotly.__file__).parent / "package_data"
_WORDS = ("play", "pause", "scrub", "turn", "unavailable")


def show_stage(film: Film, name: str) -> None:
    """The browser keeps a camera for each `name`."""
    data = {
        "film": film.as_json(),
        "name": name,
        "words": {word: say_plain(f"lift.stage.{word}") for word in _WORDS},
        "plotly": f"{folder_url(_PLOTLY)}/plotly.min.js",
    }
    mount_module("stage/stage.js", "stage", data)
