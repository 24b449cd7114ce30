from ce_ui import lesson, navigation, practice

lesson.opening(
    "Practice",
    "Grab a calculator. A wrong answer costs nothing: you see what probably slipped, and the topic comes back later "
    "with fresh numbers.",
)
practice.exercises()
navigation.link_onward()
