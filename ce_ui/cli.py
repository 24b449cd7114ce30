"""The ce-lab command."""

import argparse
import os
import sys

import segno
from streamlit.web import cli as streamlit

from ce_ui import HOME, classroom


def main() -> None:
    parser = argparse.ArgumentParser(
        "ce-lab", description="Start Cross-Entropy Lab. Every other flag goes to `streamlit run`.", allow_abbrev=False
    )
    parser.add_argument("--classroom", action="store_true", help="open the app to the local network")
    ours, flags = parser.parse_known_args()
    if ours.classroom:
        flags = open_classroom(flags) + flags  # of two equal flags the later counts, so the person's own win
    # `streamlit run` finds our settings beside the script.
    streamlit.main(["run", str(HOME / "streamlit_app.py"), *flags], prog_name="streamlit")


def open_classroom(flags: list[str]) -> list[str]:
    """Show where to join, and return Streamlit's flags for it."""
    parser = argparse.ArgumentParser("ce-lab", allow_abbrev=False)
    parser.add_argument("--browser.serverAddress", dest="host")
    parser.add_argument("--server.port", dest="port", default=os.environ.get("STREAMLIT_SERVER_PORT", "8501"))
    parser.add_argument("--server.baseUrlPath", dest="path", default="")
    given = parser.parse_known_args(flags)[0]
    hosts = [given.host] if given.host else classroom.local_addresses()
    if not hosts:
        sys.exit("This computer is on no network. Join the room's Wi-Fi or start a hotspot, then try again.")

    join = f"http://{hosts[0]}:{given.port}/{given.path.strip('/')}"
    print(f"\nStudents join at {join}\n")
    segno.make_qr(join).terminal(compact=(sys.stdout.encoding or "").lower() == "utf-8", border=2)
    if hosts[1:]:
        print(f"If that is the wrong network, add --browser.serverAddress with one of: {', '.join(hosts[1:])}")
    print("Anyone on this network can open the app.", flush=True)
    os.environ[classroom.VARIABLE] = "1"
    return [
        "--server.address=0.0.0.0",
        f"--browser.serverAddress={hosts[0]}",
        f"--server.port={given.port}",  # named, so that Streamlit does not move to another when it is taken
        f"--server.maxUploadSize={classroom.UPLOAD_MB}",
        f"--server.maxMessageSize={classroom.UPLOAD_MB + 1}",
    ]
