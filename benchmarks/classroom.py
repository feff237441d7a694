"""A class of 30 on one cold server, then beside someone who tunes; and memory while dragging.

    python -m benchmarks.classroom [--seconds 30] [--minutes 0.25]

Each visitor speaks Streamlit's protocol over loopback from this same machine, and acts every one to
three seconds: half the time a drag, else another step or page of any lesson. A redraw lasts from
the request until the page is complete, or shows the progress of a job; it leaves out the browser's
painting. After every action the visitor checks that the points and the language are their own.
Memory is the server's resident set.
"""

import argparse
import itertools
import json
import math
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace

import numpy as np
import psutil

from svmcore.text import Message
from svmcore.ui.points import Preset
from svmcore.ui.scene import Scene
from svmcore.ui.share import link
from svmcore.ui.share.document import Shared
from tests.browser.driving import ROOT, free_port, running
from tests.protocol import connected

VISITORS = 30
LESSONS = ("margin", "primal", "dual", "lift", "vc", "homework")
FRAMES_PER_DRAG = 5
TUNED_ROWS = (0, 6_000, 20_000)  # a class for each; up to 6,000 rows, every core holds a matrix


def cold_server():
    port = free_port()
    return running([sys.executable, "-m", "svmcore.cli", "serve", "--port", str(port)], ROOT, port)


def megabytes(server):
    process = psutil.Process(server.pid)
    return sum(each.memory_info().rss for each in [process, *process.children(True)]) / 1e6


class Student:
    def __init__(self, tab, number, times):
        self.tab, self.name, self.times = tab, f"student {number}", times
        self.language = tab.locale[:2]
        self.rng = np.random.default_rng(number)
        self.rows = []

    def arrive(self):
        points = replace(Preset(seed=int(self.rng.integers(9_999))).points(), preset=None)
        self.rows = np.column_stack([points.X, points.y]).tolist()
        token = link.pack(Shared(Scene(replace(points, axes=(self.name, "x₂")))))
        self.timed("arrival", self.tab.open, "primal", token)

    def act(self):
        luck, steps = self.rng.random(), self.tab.widget(f"step_{self.language}")
        if luck < 0.5 and not self.tab.data_of("board")["fixed"]:
            self.drag()
        elif luck < 0.8:
            option = self.rng.choice([option.content for option in steps[0].options])
            self.timed("redraw", self.tab.choose, f"step_{self.language}", option)
        else:
            self.timed("redraw", self.tab.open, str(self.rng.choice(LESSONS)))
        self.check()

    def drag(self):
        row = self.rng.integers(len(self.rows))
        for _ in range(FRAMES_PER_DRAG):
            moved = np.clip(self.rows[row][:2] + self.rng.normal(0, 0.05, 2), -3, 3)
            self.rows[row][:2] = moved.round(2).tolist()
            self.timed("frame", self.tab.edit, points=self.rows, held=True)
        self.timed("redraw", self.tab.edit, held=False)

    def timed(self, kind, action, *arguments, **options):
        start = time.perf_counter()
        action(*arguments, **options)
        self.times[kind].append(time.perf_counter() - start)

    def check(self):
        assert not self.tab.errors, self.tab.errors
        held = json.loads(self.tab.data_of("keeper")["kept"]["scene"])["points"]
        assert (held["axes"][0], held["rows"]) == (self.name, self.rows), "another's points"
        board = self.tab.data_of("board")
        assert board["fixed"] or board["points"] == self.rows, "another's points on the board"
        title = Message(f"shell.{self.tab.page}.title").markdown(self.language)
        assert self.tab.shown("heading")[0].body == title, "another's language"


def attend(server, number, seconds, times):
    with connected(server.url, ("en-US", "zh-CN")[number % 2]) as tab:
        student = Student(tab, number, times)
        student.arrive()
        end, due = time.monotonic() + seconds, time.monotonic()
        while (due := max(due + student.rng.uniform(1, 3), time.monotonic())) < end:
            tab.idle(due - time.monotonic())
            tab.wait()
            student.act()


def tune(server, seconds, rows):
    """Upload a file and tune it over and over. Returns the share of the time that a job ran."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, 10))
    is_inside = (X[:, :3] ** 2).sum(axis=1) + rng.normal(0, 0.5, rows) < 2.4
    lines = [",".join([*(f"x{k}" for k in range(10)), "label"])]
    lines += [
        ",".join([*map(str, row), "in" if inside else "out"])
        for row, inside in zip(X.round(4), is_inside, strict=True)
    ]
    end, worked = time.monotonic() + seconds, 0.0
    with connected(server.url) as tab:
        tab.open("data")
        tab.upload("data_upload_file", "rows.csv", "\n".join(lines).encode())
        tab.choose("data_view_en", Message("data.view.tune").plain())
        while (now := time.monotonic()) < end:
            if tab.is_working:
                tab.idle(0.2)
                worked += time.monotonic() - now
            elif tab.state == "finished":
                tab.press("long_anyway" if tab.widget("long_anyway") else "tune")
            else:
                tab.wait()
            assert not tab.errors, tab.errors
    assert worked > 0, "no tuning took place"
    return worked / seconds


def hold_class(server, seconds, tuned_rows):
    times, memory = defaultdict(list), []
    with ThreadPoolExecutor(VISITORS + 1) as pool:
        visits = [pool.submit(attend, server, k, seconds, times) for k in range(VISITORS)]
        visits += [pool.submit(tune, server, seconds, tuned_rows)] if tuned_rows else []
        while wait(visits, 0.2).not_done:
            memory.append(megabytes(server))
    failures = [visit.exception() for visit in visits if visit.exception()]
    for failure in failures:
        print(repr(failure), file=sys.stderr)

    def spread(kind):
        return " / ".join(f"{1000 * part:.0f}" for part in np.percentile(times[kind], [50, 95]))

    name = "Lessons alone, from a cold start"
    if tuned_rows:
        share = math.nan if visits[-1].exception() else visits[-1].result()
        name = f"Beside {tuned_rows:,} rows being tuned ({share:.0%} of the time)"
    cells = [name, f"{max(times['arrival']):.1f}", len(times["redraw"]), spread("redraw")]
    cells += [spread("frame"), len(failures), f"{max(memory):.0f}"]
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    return len(failures)


def soak(server, minutes):
    """One visitor drags without a pause, letting go after every 50 frames."""
    with connected(server.url) as tab:
        tab.open("primal", link.pack(Shared(Scene(Preset(size=100).points()))))
        rows, frames = tab.data_of("board")["points"], itertools.count(1)
        print("\n| Minutes of dragging | Frames | Memory, MB |\n|---|---|---|")
        start = time.monotonic()
        for mark in np.linspace(0, minutes, 6)[1:]:
            while time.monotonic() < start + 60 * mark:
                frame = next(frames)
                rows[0][:2] = 1.2 + math.cos(frame / 9), 1.2 + math.sin(frame / 9)
                tab.edit(points=rows, held=frame % 50 > 0)
            print(f"| {mark:g} | {frame:,} | {megabytes(server):.1f} |", flush=True)
        return len(tab.errors)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=30, help="of each class, up to 600")
    parser.add_argument("--minutes", type=float, default=0.25, help="of dragging, up to 60")
    options = parser.parse_args()
    if not (10 <= options.seconds <= 600 and 0.1 <= options.minutes <= 60):
        parser.error("--seconds runs from 10 to 600, and --minutes from 0.1 to 60")

    print(
        f"| {VISITORS} visitors | Last of all to arrive, s | Redraws | Redraw, median / 95%, ms "
        "| Frame of a drag, median / 95%, ms | Errors | Peak memory, MB |\n" + "|---" * 7 + "|"
    )
    with cold_server() as server:
        failures = sum(hold_class(server, options.seconds, rows) for rows in TUNED_ROWS)
        failures += server.log.read_text().count("Traceback")
    with cold_server() as server:
        failures += soak(server, options.minutes)
    sys.exit(f"{failures} errors" if failures else 0)


if __name__ == "__main__":
    main()
