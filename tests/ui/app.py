"""Runs the real app without a browser, and reads what it shows."""

import json
from pathlib import Path

from streamlit.testing.v1 import AppTest

from svmcore.ui.history import History
from svmcore.ui.scene import Scene

ROOT = Path(__file__).resolve().parents[2]


def open_page(page, step=None, scene=None, language="en"):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    scene = scene or Scene()
    app.session_state["history"] = History(scene.at_step(page, step) if step else scene)
    app.session_state["language"] = language
    app.switch_page(f"pages/{page}.py").run()
    assert not app.exception, app.exception[0].stack_trace
    return app


def board_of(app):
    """What the board was sent."""
    sent = (json.loads(element.proto.json) for element in app.get("bidi_component"))
    return next(data for data in sent if "shapes" in data)


def readouts_of(picture):
    return {readout.key: readout.value for readout in picture.readouts}


def scene_of(app):
    return app.session_state["history"].scene
