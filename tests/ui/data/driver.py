"""Works the Data page without a browser."""

import json

import numpy as np

from tests.ui.app import open_page


def flowers(rows=60, header="length,width,depth,species", classes=("alba", "rubra", "nigra")):
    """Three measurements; the first class stands apart and the others overlap."""
    rng = np.random.default_rng(0)
    codes = np.arange(rows) % len(classes)
    centres = np.array([[2, 10, 5], [8, 30, 5], [9, 33, 5]])[codes]
    values = np.round(centres + rng.normal(size=(rows, 3)) * [0.7, 2, 1], 2)
    lines = [f"{a},{b},{c},{classes[code]}" for (a, b, c), code in zip(values, codes, strict=True)]
    return "\n".join([header, *lines] if header else lines).encode()


class DataPage:
    def __init__(self, data=None, language="en"):
        self.language = language
        self.app = open_page("data", language=language)
        if data is not None:
            self.upload(data)

    @property
    def desk(self):
        return self.app.session_state["desk"]

    def _run(self, widget):
        widget.run()
        assert not self.app.exception, (
            self.app.exception[0].message,
            self.app.exception[0].stack_trace,
        )
        return self

    def upload(self, data, box="file", name="flowers.csv"):
        uploader = self.app.file_uploader(key=f"data_upload_{box}")
        return self._run(uploader.set_value(data if data is None else (name, data, "text/csv")))

    def widget(self, name):
        return next(
            w for w in self.app if getattr(w, "key", None) == f"data_{name}_{self.language}"
        )

    def choose(self, name, value):
        return self._run(self.widget(name).set_value(value))

    def click(self, key):
        return self._run(self.app.button(key=key).click())

    def go(self, page):
        return self._run(self.app.switch_page(f"pages/{page}.py"))

    @property
    def text(self):
        kinds = ("markdown", "caption", "info", "warning", "error")
        return " ".join(element.value for kind in kinds for element in getattr(self.app, kind))

    @property
    def metrics(self):
        return {metric.label: metric.value for metric in self.app.metric}

    @property
    def charts(self):
        return [json.loads(chart.proto.spec) for chart in self.app.get("plotly_chart")]
