import json

from svmcore.text import Message
from svmcore.ui.scene import Scene
from svmcore.ui.share import document, link
from svmcore.ui.share.document import Shared
from svmcore.workbench.settings import Settings
from tests.ui.app import open_page
from tests.ui.share.visits import follow, linked, sent, with_menu_open

ROWS = "".join(f"{k}.125,{'xy'[k % 2]},{('secret', 'public')[k > 9]}\n" for k in range(20))
FILE = ("payroll.csv", f"salary,team,verdict\n{ROWS}".encode(), "text/csv")
CHOSEN = Settings("poly", C=3.5, gamma=0.25, degree=2, scale="minmax", balanced=True, folds=3)


def arrive(scene):
    return follow(link.pack(Shared(scene)), page="data")


def upload(app):
    assert not app.file_uploader("data_upload_file").set_value(FILE).run().exception
    return app.session_state["desk"]


def test_the_settings_travel_without_the_file_and_apply_once_it_is_given():
    sender = open_page("data")
    desk = upload(sender)
    desk.settings = CHOSEN
    desk.select(label="team")
    desk.picks["view"] = "table"
    shared = linked(with_menu_open(sender))
    leaving = document.write(shared).decode() + json.dumps(sent(sender, "kept"))
    assert not any(word in leaving for word in ("payroll", "salary", "team", "secret", ".125"))

    reader = arrive(shared.scene)
    assert reader.info[0].value == Message("share.needs_file").markdown()
    desk = upload(reader)
    assert (desk.settings, desk.loaded.selection.label) == (CHOSEN, "team")
    assert desk.picks["view"] == "table"
    assert Message("share.needs_file").markdown() not in [info.value for info in reader.info]


def test_a_sample_opens_by_itself_and_bad_settings_read_as_defaults():
    bad = {"data.C": -1, "data.folds": 10**9, "data.label": 99, "data.view": "none"}
    app = arrive(Scene(settings={"data.sample": "iris", "data.kernel": "linear", **bad}))
    desk = app.session_state["desk"]
    assert (desk.loaded.source.sample, desk.settings) == ("iris", Settings("linear"))
