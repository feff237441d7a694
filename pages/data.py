"""From a file to a tuned, explained, reusable model."""

import streamlit as st

from svmcore.ui import shell

shell.enter()
shell.heading("data")

# The heading is on screen while the heavier libraries load.
from svmcore.ui.data import page  # noqa: E402
from svmcore.ui.data.desk import desk  # noqa: E402

if loaded := desk().loaded:
    view, side = st.columns([3, 1], gap="large")
    with side:
        page.show_side(loaded)
    with view:
        page.show_view(loaded)
else:
    page.show_welcome()
