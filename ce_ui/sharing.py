"""The dialog that takes an example elsewhere: as a link, a QR code, a file, or material to take home."""

from dataclasses import replace
from functools import partial

import segno
import streamlit as st

from ce_core import InputError, exports, link
from ce_ui import bridge, classroom, markup, navigation
from ce_ui.markup import escaped
from ce_ui.state import PARAMETER, example, lab, notation, passengers

MOST_IN_A_QR_CODE = 1200  # characters; a denser code cannot be read off a projector
PERSONAL = ("presenter", "practice.progress")


def _for_others() -> link.Document:
    document = lab().document
    return replace(document, settings={key: value for key, value in document.settings.items() if key not in PERSONAL})


def _save_button(key: str) -> None:
    file = link.to_file(_for_others())
    st.download_button("Save the example as a file", file, "example.json", "application/json", key, on_click="ignore")


def _link() -> None:
    page = classroom.for_others(st.context.url or "")
    places = {"the top of the page": ""} | {
        name: f"#{anchor}" for name, anchor in st.session_state.get("sections", {}).items()
    }
    place = places[
        st.selectbox(
            "Where the link opens", list(places), format_func="Opens at: {}".format, label_visibility="collapsed"
        )
    ]
    address = f"{page}?{PARAMETER}={link.encode(_for_others())}{place}"
    fits = len(address) <= MOST_IN_A_QR_CODE
    code = segno.make_qr(address, error="L", mask=0).svg_data_uri(light="white", omitsize=True) if fits else None
    bridge.widget("share", "share", {"address": address, "page": page, "code": code})
    if not fits:
        st.info("This example is too big for a QR code. Send the link, or hand out the file.")
        _save_button("save-instead")
    if not classroom.is_on() and any(host in page for host in ("//localhost", "//127.0.0.1")):
        st.caption("This link works on a computer that runs the app itself. For phones, start it with `--classroom`.")


def _file() -> None:
    _save_button("save")
    file = st.file_uploader("Open a saved example", ["json"], max_upload_size=1)
    if file:
        try:
            lab().open(link.from_file(file.getvalue()), keeping=PERSONAL)
        except InputError as error:
            st.error(escaped(str(error)))
        else:
            st.rerun()


def _take_away() -> None:
    binary = navigation.here().address == "binary"
    subject = (passengers() if binary else example(), notation(), binary)
    st.markdown(f"From {'your passengers' if binary else 'the Playground example'}, in your notation.")
    files = {
        "Jupyter notebook": (exports.notebook, "cross-entropy.ipynb", "application/x-ipynb+json"),
        "LaTeX slides": (exports.latex, "cross-entropy.tex", "application/x-tex"),
        "Worksheet with answers": (exports.worksheet, "worksheet.html", "text/html"),
    }
    with st.container(horizontal=True):
        for title, (write, name, mime) in files.items():
            st.download_button(title, partial(write, *subject), name, mime, on_click="ignore")
    snippets = exports.snippets(*subject)
    library = st.segmented_control(
        "The same calculation as code", list(snippets), default="NumPy", required=True, wrap=True
    )
    markup.code(f"{library}: click the code to select it", snippets[library])


@st.dialog("Share this example", width="medium")
def dialog() -> None:
    parts = {"Link": _link, "File": _file, "Take away": _take_away}
    part = st.segmented_control("How", list(parts), default="Link", required=True, label_visibility="collapsed")
    parts[part]()
