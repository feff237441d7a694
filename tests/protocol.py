"""A tab without a browser: it speaks Streamlit's WebSocket protocol and runs no script."""

import json
import secrets
import time
from contextlib import contextmanager, suppress

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

PATIENCE = 120  # seconds


@contextmanager
def connected(url, locale="en-US"):
    address = f"ws{url.removeprefix('http')}/_stcore/stream"
    options = {"max_size": None, "proxy": None, "ping_interval": None, "open_timeout": PATIENCE}
    with (
        connect(address, subprotocols=["streamlit"], **options) as socket,
        requests.Session() as web,
    ):
        web.trust_env = False
        yield Tab(url, locale, socket, web)


class Tab:
    def __init__(self, url, locale, socket, web):
        self.url, self.locale, self.socket, self.web = url, locale, socket, web
        self.session = None
        self.page = None
        self.state = "asked"  # then "running", then "finished"
        self.errors = []
        self.elements = {}  # by place on the page: (kind, message, the fragment that drew it)
        self._hashes = {}
        self._states = {}  # a browser sends every widget's value again with each request

    def open(self, page, token=None):
        self._states.clear()
        self.page = page
        self._request(query_string=f"s={token}" if token else "")
        self.wait()

    def edit(self, **report):
        """Report a gesture on the board, and wait for the picture that answers it."""
        report["id"] = secrets.token_hex(4)
        board, fragment = self.widget("board")
        trigger = WidgetState(
            id=f"$$STREAMLIT_INTERNAL_KEY_{board.id}__events",
            json_trigger_value=json.dumps([{"event": "edit", "value": report}]),
        )
        self._request(trigger, fragment_id=fragment)
        self.wait(lambda: self.is_drawn and (self.errors or self._has_answered(report["id"])))

    def choose(self, key, option):
        pills, fragment = self.widget(key)
        state = WidgetState(id=pills.id, string_array_value={"data": [option]})
        self._request(state, fragment_id=fragment)
        self.wait()

    def press(self, key):
        button, fragment = self.widget(key)
        self._request(WidgetState(id=button.id, trigger_value=True), fragment_id=fragment)
        self.wait()

    def upload(self, key, name, content):
        asking = {"request_id": "1", "file_names": [name], "session_id": self._session_id}
        self.socket.send(BackMsg(file_urls_request=asking).SerializeToString())
        while not (message := self.receive()).HasField("file_urls_response"):
            pass
        [urls] = message.file_urls_response.file_urls
        self.fetch("_stcore/health")  # brings the cookie that protects uploads
        headers = {"X-Xsrftoken": self.web.cookies["_streamlit_xsrf"]}
        sent = self.web.put(
            self.url + urls.upload_url, files={name: (name, content)}, headers=headers
        )
        sent.raise_for_status()
        file = {"name": name, "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        uploader, _ = self.widget(key)
        files = {"uploaded_file_info": [file]}
        self._states[key] = WidgetState(id=uploader.id, file_uploader_state_value=files)
        self._request()
        self.wait()

    def fetch(self, path):
        response = self.web.get(f"{self.url}/{path}", timeout=PATIENCE)
        response.raise_for_status()
        return response.content

    def widget(self, key):
        """The widget of that key and its fragment, or None."""
        for _, element, fragment in self.elements.values():
            if getattr(element, "id", "").endswith(f"-{key}"):
                return element, fragment
        return None

    def data_of(self, key):
        return json.loads(self.widget(key)[0].json)

    def shown(self, kind):
        return [element for its_kind, element, _ in self.elements.values() if its_kind == kind]

    def wait(self, until=None):
        """Take in messages until the page is drawn, or shows a job's progress, or `until()`."""
        deadline = time.monotonic() + PATIENCE
        while not (until() if until else self.is_drawn):
            self.receive(deadline - time.monotonic())

    def idle(self, seconds):
        deadline = time.monotonic() + seconds
        with suppress(TimeoutError):
            while (left := deadline - time.monotonic()) > 0:
                self.receive(left)

    @property
    def is_drawn(self):
        return self.state == "finished" or (self.state == "running" and self.is_working)

    @property
    def is_working(self):
        return bool(self.shown("progress"))

    def receive(self, timeout=PATIENCE):
        message = ForwardMsg.FromString(self.socket.recv(timeout))
        if message.HasField("new_session"):
            self.state = "running"
            if not message.metadata.run.fragment_ids:
                self.session, self.elements = message.new_session, {}
        elif message.HasField("script_finished") and self.state == "running":
            is_early = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            self.state = "asked" if is_early else "finished"
        elif message.HasField("navigation"):
            pages = message.navigation.app_pages
            self._hashes = {page.url_pathname or "margin": page.page_script_hash for page in pages}
        elif message.HasField("page_not_found"):
            self.errors.append(f"no page {self.page}")
        elif message.HasField("delta"):
            self._place(tuple(message.metadata.delta_path), message.delta)
        return message

    @property
    def _session_id(self):
        return self.session.initialize.session_id

    def _has_answered(self, report):
        return self.widget("board") and self.data_of("board")["answers"] == report

    def _place(self, path, delta):
        if kind := delta.new_element.WhichOneof("type"):
            element = getattr(delta.new_element, kind)
            self.elements[path] = kind, element, delta.fragment_id
            if kind == "empty":
                inside = [place for place in self.elements if place[: len(path)] == path]
                for place in inside:
                    del self.elements[place]
            elif kind == "exception":
                self.errors.append(f"{element.type}: {element.message}")

    def _request(self, *triggers, **fields):
        self.state = "asked"
        known = self._hashes.get(self.page)
        state = {
            **({"page_script_hash": known} if known else {"page_name": self.page}),
            "widget_states": {"widgets": [*self._states.values(), *triggers]},
            "context_info": {"locale": self.locale, "url": f"{self.url}/{self.page}"},
            **fields,
        }
        self.socket.send(BackMsg(rerun_script=state).SerializeToString())
