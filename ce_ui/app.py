"""The frame around every page."""

import streamlit as st

from ce_core.notation import NOTATIONS
from ce_ui import HOME, bridge, controls, navigation
from ce_ui.markup import escaped
from ce_ui.state import lab, notation, write_address

LOGO = (HOME / "assets" / "logo.svg").read_text()


def show() -> None:
    st.set_page_config(page_icon=LOGO, layout="wide", initial_sidebar_state=250)
    page = navigation.menu()
    st.set_page_config(page_title=f"{page.title} · Cross-Entropy Lab")
    bridge.connect()
    write_address()
    with st.sidebar:
        controls.choice("Notation", "notation", list(NOTATIONS), size="small")
        n = notation()
        st.caption(f"{n.t} is the label, {n.p} the predicted probability and {n.z} the logit.")
    # A place that is always there, so that the page does not move, and lose its focus, when the message goes.
    with st.container(key="link-error"):
        if lab().link_error:
            st.error(f"{escaped(lab().link_error)} The page shows the default example instead.")
    page.run()
