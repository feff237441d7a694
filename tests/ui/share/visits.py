"""Arriving by a link and reading the Share menu, without a browser."""

import json

from streamlit.testing.v1 import AppTest

from svmcore.ui.share import link
from tests.ui.app import ROOT


def follow(token, language="en", page="margin"):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    app.switch_page(f"pages/{page}.py")
    app.session_state["language"] = language
    app.query_params["s"] = token
    app.run()
    assert not app.exception
    return app


def with_menu_open(app):
    app.session_state["share_0"] = True
    app.run()
    assert not app.exception
    return app


def sent(app, field):
    components = (json.loads(element.proto.json) for element in app.get("bidi_component"))
    return next((data[field] for data in components if field in data), None)


def linked(app):
    return link.unpack(sent(app, "path").partition("?s=")[2])
