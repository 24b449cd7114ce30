"""The frame around every page."""

from urllib.parse import urlsplit

import streamlit as st

from ce_core.notation import NOTATIONS
from ce_ui import HOME, bridge, classroom, controls, navigation, sharing
from ce_ui.markup import escaped
from ce_ui.state import lab, presenting, write_address

LOGO = (HOME / "assets" / "logo.svg").read_text()


def _sidebar() -> None:
    with st.sidebar:
        controls.choice(
            "Notation: the letters for label, probability and logit", "notation", list(NOTATIONS), size="small"
        )
        with st.container(horizontal=True, gap="xsmall"):
            if st.button("Share, save", key="share-button"):
                sharing.dialog()
            st.button("Present", on_click=lab().set, args=("presenter", True))
        if classroom.is_on():
            st.caption(f"Join at {escaped(urlsplit(classroom.for_others(st.context.url or '')).netloc)}")


def _presenter_bar() -> None:
    with st.container(horizontal=True, gap="xsmall", key="presenter-bar", width="content"):
        with st.popover("Pages", size="small", key=f"pages-{navigation.here().address}"):
            for entry in navigation.PAGES:
                st.page_link(navigation.page(entry.address))
        if st.button("Share", key="share-button", size="small"):
            sharing.dialog()
        st.button("Exit", on_click=lab().set, args=("presenter", False), size="small")


def show() -> None:
    st.set_page_config(page_icon=LOGO, layout="wide", initial_sidebar_state=250)
    page = navigation.menu()
    st.set_page_config(page_title=f"{page.title} · Cross-Entropy Lab")
    bridge.connect(presenter=presenting(), lesson=navigation.here().lesson)
    # A place that is always there, so that the page does not move, and lose its focus, when something in it goes.
    with st.container(key="frame"):
        if lab().link_error:
            st.error(f"{escaped(lab().link_error)} The page shows the default example instead.")
        (_presenter_bar if presenting() else _sidebar)()
    write_address()
    page.run()
