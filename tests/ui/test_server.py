import gc
import threading
import weakref
from types import SimpleNamespace

from streamlit.runtime import Runtime
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.websocket_session_manager import WebsocketSessionManager

from ce_ui import server


class Upload:
    pass


def test_a_sweep_frees_what_a_departed_visitor_left(monkeypatch):
    storage = MemorySessionStorage(ttl_seconds=0.01)
    sessions = WebsocketSessionManager(storage, None, None, None)
    monkeypatch.setattr(Runtime, "instance", lambda: SimpleNamespace(_session_mgr=sessions))
    upload = Upload()
    upload.cycle, alive = upload, weakref.ref(upload)
    closed = []
    session = SimpleNamespace(id="left", _session_state={"upload": upload}, shutdown=lambda: closed.append(True))
    storage.save(SimpleNamespace(session=session))
    del upload
    threading.Event().wait(0.05)
    gc.collect()
    assert alive()
    server.sweep()
    assert closed and not alive()
