"""A page for test_jobs.py: each button starts one kind of job."""

import os
import time

import streamlit as st

from svmcore.errors import InputError
from svmcore.ui.jobs import run_job

for name in ("endless", "heavy", "light", "refused", "priority"):
    if st.button(name, key=name):
        st.session_state["kind"] = name
kind = st.session_state.get("kind")
page_niceness = os.nice(0) if kind == "priority" else None


def work(progress):
    while kind == "endless":
        progress(0.5)
        time.sleep(0.02)
    if kind == "refused":
        raise InputError("board.unreadable")
    if kind == "priority":
        return f"lower: {os.nice(0) > page_niceness}"
    return f"{kind} is done"


try:
    if kind and (result := run_job("job", kind, work, "Working", heavy=kind != "light")):
        st.markdown(result)
except InputError as error:
    st.markdown(f"refused: {error.message.key}")
