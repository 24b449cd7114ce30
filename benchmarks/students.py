"""A student without a browser: it speaks Streamlit's websocket protocol, and checks that its edits took."""

import asyncio
import json
import random
import time
from typing import Any
from urllib.parse import parse_qs

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect
from websockets.typing import Subprotocol

from benchmarks.servers import Server
from ce_core import link

ORDINARY = "ordinary"
TIMEOUT = 120


class Student:
    """`page` is an address of the lab, or ORDINARY."""

    def __init__(self, server: Server, page: str, seed: int) -> None:
        self.server, self.page, self.random = server, page, random.Random(seed)
        self.page_hash = self.query = self.widget = self.lab = ""
        self.edits = 0

    async def join(self) -> None:
        address = f"ws://127.0.0.1:{self.server.port}/_stcore/stream"
        self.socket = await connect(
            address,
            subprotocols=[Subprotocol("streamlit")],
            max_size=None,
            proxy=None,
            ping_interval=None,
            open_timeout=TIMEOUT,
            close_timeout=1,
        )
        await self.rerun(BackMsg())

    async def leave(self) -> None:
        await self.socket.close()

    async def edit(self) -> float:
        """Make one new, valid edit, and return the seconds until the whole page has answered."""
        value = round(self.random.uniform(0.05, 0.95), 4)
        message = BackMsg()
        widget = message.rerun_script.widget_states.widgets.add(id=self.widget)
        self.edits += 1
        if self.page == ORDINARY:
            cells = {"edited_rows": {"0": {"cat": value}}, "added_rows": [], "deleted_rows": []}
            widget.string_value = json.dumps(cells)
            return await self.rerun(message)
        target = "passengers" if self.page == "binary" else "example"
        edit = {
            "number": self.edits,
            "target": target,
            "action": "type_cell",
            "args": ["values", 0, 0, str(value)],
        }
        widget.json_value = json.dumps({"edits": {"lab": self.lab, "edits": [edit]}})
        seconds = await self.rerun(message)
        if getattr(link.decode(parse_qs(self.query)["s"][0]), target).values[0][0] != value:
            raise RuntimeError(f"The edit on /{self.page} did not reach the link.")
        return seconds

    async def rerun(self, message: BackMsg) -> float:
        state = message.rerun_script
        state.page_name = "" if self.page == ORDINARY else self.page
        state.page_script_hash, state.query_string = self.page_hash, self.query
        start = time.perf_counter()
        await self.socket.send(message.SerializeToString())
        async with asyncio.timeout(TIMEOUT):
            while not self.read(ForwardMsg.FromString(await self.socket.recv(decode=False))):
                pass
        return time.perf_counter() - start

    def read(self, message: Any) -> bool:
        """Take in one message, and say whether the run is over."""
        kind, element = message.WhichOneof("type"), message.delta.new_element
        shown = element.WhichOneof("type")
        if (
            kind == "page_not_found"
            or shown == "exception"
            or (shown == "alert" and element.alert.format == element.alert.ERROR)
        ):
            raise RuntimeError(f"/{self.page} showed an error: {message}")
        if kind == "navigation":
            self.page_hash = message.navigation.page_script_hash
        elif kind == "page_info_changed":
            self.query = message.page_info_changed.query_string
        elif shown == "dataframe" and not self.widget:
            self.widget = element.dataframe.id
        elif shown == "bidi_component" and not self.widget:
            self.widget = element.bidi_component.id
            self.lab = json.loads(element.bidi_component.bytes)["data"]["lab"]
        return bool(kind == "script_finished" and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN)
