"""The ce-lab command."""

import sys

from streamlit.web import cli as streamlit

from ce_ui import HOME


def main() -> None:
    """Start the app. Every argument goes to `streamlit run`, which finds our settings beside the script."""
    streamlit.main(["run", str(HOME / "streamlit_app.py"), *sys.argv[1:]], prog_name="streamlit")
