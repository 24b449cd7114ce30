"""One colour for each class, the same in bars, tables and formulas."""

# Hues that colour-blind readers can tell apart, as (on a light page, on a dark page).
# Each has the contrast that text needs.
CLASS_COLOURS = (
    ("#0067a5", "#6cb8f0"),
    ("#b34700", "#ff9a57"),
    ("#00755a", "#3fd0a4"),
    ("#a23b82", "#f09ad0"),
    ("#7d6500", "#e6cf4f"),
    ("#5548c8", "#b0a8ff"),
    ("#4f6470", "#a9bcc7"),
    ("#7a4a32", "#d9ab90"),
)


def class_colour(k: int) -> str:
    """The colour of class `k` on a light page. Colours repeat, so a name always goes with one."""
    return CLASS_COLOURS[k % len(CLASS_COLOURS)][0]
