"""A worksheet to print: questions with room to write, then the answer key on pages of its own."""

from html import escape

from ce_core.derivations import Step
from ce_core.exports import mathml, outline
from ce_core.notation import Notation
from ce_core.scenario import Scenario

STYLE = """
@page { size: A4; margin: 18mm; }
body { font: 11pt/1.45 Georgia, "DejaVu Serif", serif; color: #000; background: #fff; overflow-wrap: anywhere;
  max-width: 174mm; margin: auto; }
@media screen { body { padding: 1em; } #answers { border-top: 2px dashed; } }
h1 { font-size: 16pt; }
h2 { font-size: 12pt; margin: 1.2em 0 .3em; break-after: avoid; }
p { margin: .4em 0; }
table { border-collapse: collapse; margin: .8em 0; font-size: 10pt; }
th, td { border: 1px solid #777; padding: .15em .6em; text-align: right; }
th:first-child { text-align: left; }
thead { white-space: nowrap; }
tr, .question, .step { break-inside: avoid; }
.name { border-bottom: 1px solid; width: 60%; margin-bottom: 1em; }
.room { height: 58mm; border-bottom: 1px solid #777; }
#answers { break-before: page; }
.step { margin-bottom: 1em; }
.line { margin: 0 0 0 1em; }
.line math { margin: .3em 0; }
.worked { border-left: 2px solid #bbb; padding-left: .7em; }
.worked i { margin-right: .8em; font-size: 10pt; }
"""


def worksheet(scenario: Scenario, notation: Notation, binary: bool = False) -> str:
    """One HTML file that makes no request and runs no script."""
    title = outline.title(binary)
    sections = list(enumerate(outline.sections(scenario, notation, binary), 1))
    questions = "\n".join(
        f'<div class="question"><h2>{number}. {section.title}</h2><p>{_prose(section.question)}</p>'
        '<div class="room"></div></div>'
        for number, section in sections
    )
    answers = "\n".join(
        f"<h2>{number}. {section.title}</h2>\n" + "\n".join(map(_step, section.steps)) for number, section in sections
    )
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Worksheet: {title}</title>
<style>{STYLE}{mathml.STYLE}</style>
</head>
<body>
<main>
<section id="questions">
<h1>{title}</h1>
<p class="name">Name:</p>
<p>{_prose(outline.givens(scenario, notation, binary))}</p>
{_table(*outline.table(scenario, binary))}
{questions}
</section>
<section id="answers">
<h1>Answer key</h1>
{answers}
</section>
</main>
</body>
</html>
"""


def _prose(text: str) -> str:
    return "".join(mathml.mathml(part) if n % 2 else escape(part) for n, part in enumerate(text.split("$")))


def _table(head: list[str], *rows: list[str]) -> str:
    top = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in head)
    body = "\n".join(
        f'<tr><th scope="row"><bdi>{escape(name)}</bdi></th>{"".join(f"<td>{escape(x)}</td>" for x in cells)}</tr>'
        for name, *cells in rows
    )
    return f"<table><thead><tr>{top}</tr></thead><tbody>\n{body}\n</tbody></table>"


def _step(step: Step) -> str:
    lines = [f'<p class="line">{mathml.mathml(formula, display=True)}</p>' for formula in step.formulas]
    for line in step.numbers:
        caption = f"<i><bdi>{escape(line.caption)}</bdi></i> " if line.caption else ""
        lines.append(f'<p class="line worked">{caption}{mathml.mathml(line.tex, display=True)}</p>')
    return f'<div class="step"><p><b>{escape(step.heading)}</b> {_prose(step.reason)}</p>{"".join(lines)}</div>'
