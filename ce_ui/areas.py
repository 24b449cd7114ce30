"""Two distributions to drag, with their cross-entropy drawn as an area."""

from ce_core import coding
from ce_core.scenario import Row
from ce_ui import bridge, controls
from ce_ui.state import notation

TRUTH, BELIEF = "information.truth", "information.belief"


def truth_and_belief() -> tuple[Row, Row]:
    truth: Row = tuple(controls.setting(TRUTH, coding.TRUTH, coding.is_weather))
    belief: Row = tuple(controls.setting(BELIEF, coding.BELIEF, coding.is_weather))
    data = {
        "classes": coding.WEATHER,
        "letters": {"truth": notation().t, "belief": notation().p},
        "truth": truth,
        "belief": belief,
        "costs": coding.costs(truth, belief)._asdict(),
    }
    bridge.widget("areas", "areas", data, editable=True)
    return truth, belief
