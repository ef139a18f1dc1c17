"""A Bot API server on loopback. What passes either way is checked against the specification."""

import itertools
import json
import threading
import time
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from tests.rigs import spec
from tests.rigs.waiting import PATIENCE

BOT = {"id": 7012345678, "is_bot": True, "first_name": "诗联", "username": "shilian_bot"}
SECRET = "loopback-only_0123456789abcdefghijk"
TOKEN = f"{BOT['id']}:{SECRET}"
PERSON = 5_000_000_001  # past 32 bits, as real ids are
GROUP = -1_001_000_000_001


class ApiError(Exception):
    def __init__(self, code, description, **parameters):
        self.body = {"ok": False, "error_code": code, "description": description}
        if parameters:
            self.body["parameters"] = parameters


class AnswerLostError(Exception):
    """The call takes effect, and its caller never hears of it."""


def chat(chat_id):
    return {"id": chat_id, "type": "supergroup" if chat_id < 0 else "private"}


def user(person):
    return {"id": person, "is_bot": False, "first_name": "<b>李_*白"}


class BotApi:
    def __init__(self):
        self.token = TOKEN
        self.violations = []
        self.calls = defaultdict(list)  # the parameters of each call, failed ones too, by method
        self.sent = []  # the parameters of each delivered message, with its `message_id`
        self.toasts = {}
        self.pending = []  # updates not yet confirmed
        self._failures = defaultdict(list)
        self._group_sends = defaultdict(list)
        self._ids = itertools.count(100)
        self._changed = threading.Condition()
        self._closed = False
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.api = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._server.shutdown()
        self._server.server_close()

    # What people do.

    def message(self, text, chat_id=PERSON, person=PERSON, **fields):
        base = {"message_id": next(self._ids), "date": int(time.time()), "chat": chat(chat_id)}
        return base | {"from": user(person)} | ({"text": text} if text else {}) | fields

    def say(self, text, chat_id=PERSON, person=PERSON, **fields):
        message = self.message(text, chat_id, person, **fields)
        self.push(message=message)
        return message

    def ask(self, text, chat_id=PERSON, **fields):
        return self.reply_to(self.say(text, chat_id, **fields))

    def press(self, reply, score, person=PERSON, chat_id=None, data=None):
        """Tap a button under a reply, and return the query."""
        button = reply["reply_markup"]["inline_keyboard"][0][score - 1]
        under = {"message_id": reply["message_id"], "date": 0}
        query = {
            "id": str(next(self._ids)),
            "from": user(person),
            "chat_instance": "1",
            "message": under | {"chat": chat(chat_id or reply["chat_id"])},
            "data": data or button["callback_data"],
        }
        self.push(callback_query=query)
        return query

    def push(self, checked=True, **content):
        with self._changed:
            update = {"update_id": next(self._ids), **content}
            assert not (checked and spec.faults(update, "Update"))
            self.pending.append(update)
            self._changed.notify_all()

    def fail(self, method, *errors, chat_id=None):
        """Have the next calls, for one chat or for any, meet these errors."""
        self._failures[method, chat_id] += errors

    # What people see.

    def wait(self, condition):
        with self._changed:
            value = self._changed.wait_for(condition, PATIENCE)
        assert value, f"it never happened; sent: {self.sent}"
        return value

    def replies_to(self, message):
        asked = message["message_id"]
        return [m for m in self.sent if m.get("reply_parameters", {}).get("message_id") == asked]

    def reply_to(self, message):
        return self.wait(lambda: self.replies_to(message))[0]

    def toast(self, query):
        return self.wait(lambda: self.toasts.get(query["id"]))

    # What the bot calls.

    def call(self, path, form):
        token, _, method = path.removeprefix("/bot").partition("/")
        with self._changed:
            try:
                if token != self.token:
                    raise ApiError(401, "Unauthorized")
                return self._call(method, spec.decode(method, form))
            finally:
                self._changed.notify_all()

    def _call(self, method, parameters):
        self.calls[method].append(parameters)
        if faults := spec.faults(parameters, method):
            self.violations += faults
            raise ApiError(400, f"Bad Request: {faults[0]}")
        planned = self._failures[method, parameters.get("chat_id")] or self._failures[method, None]
        failure = planned.pop(0) if planned else None
        if isinstance(failure, ApiError):
            raise failure
        result = self._METHODS[method](self, **parameters)
        if method != "getUpdates":  # which are checked when they are pushed
            self.violations += spec.faults_as_any(result, spec.SPEC[method]["returns"])
        if failure:
            raise failure
        return result

    def _get_updates(self, offset=0, timeout=0, limit=100, **_):
        self.pending = [update for update in self.pending if update["update_id"] >= offset]
        self._changed.notify_all()
        self._changed.wait_for(lambda: self.pending or self._closed, timeout)
        return [update for update in self.pending if update["update_id"] >= offset][:limit]

    def _send_message(self, chat_id, text, **fields):
        if chat_id < 0:
            recent = [t for t in self._group_sends[chat_id] if t > time.monotonic() - 60]
            if len(recent) >= 20:
                self.violations.append("over 20 messages a minute to a group")
                raise ApiError(429, "Too Many Requests: retry after 30", retry_after=30)
            self._group_sends[chat_id] = [*recent, time.monotonic()]
        message = self.message(text, chat_id) | {"from": BOT}
        self.sent.append({"chat_id": chat_id, "text": text, **fields})
        self.sent[-1]["message_id"] = message["message_id"]
        return message

    def _answer(self, callback_query_id, text):
        self.toasts[callback_query_id] = text
        return True

    _METHODS = {  # noqa: RUF012
        "getMe": lambda _: BOT,
        "setMyCommands": lambda _, commands: True,
        "getUpdates": _get_updates,
        "sendMessage": _send_message,
        "answerCallbackQuery": _answer,
    }


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # a bot that stops leaves its long poll behind
            super().handle()

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        try:
            code, body = 200, {"ok": True, "result": self.server.api.call(self.path, form)}
        except ApiError as error:
            code, body = error.body["error_code"], error.body
        except AnswerLostError:
            self.close_connection = True
            return
        payload = json.dumps(body).encode()
        self.send_response(code)
        self.send_header("Content-Length", str(len(payload)))
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, *_):
        pass
