"""`drill`: a question, a box for the answer, and the buttons Check and Next."""

from copy import copy
from html import escape
from time import monotonic
from typing import Any

import ipywidgets as widgets

from ..drawing import palette
from ..drawing.display import NO_MATH
from ..messages import tr
from ..widgets import WithStill
from ..words import joined
from .practice import RIGHT_TO_CLIMB, Practice
from .question import LEVELS
from .signs import signs_explained

_SAME_PRESS = 1.0  # seconds, within which the text that Enter sends follows the news of the key
_STYLE = f"""<style>
.hanoi-drill {{ font-size: 15px; line-height: 1.4; }}
.hanoi-drill p {{ margin: .4em 0; }}
.hanoi-drill pre {{
  margin: .4em 0; padding: .4em .8em; border-left: 4px solid {palette.RULE}; overflow-x: auto;
  font-size: 15px; line-height: 1.4; white-space: pre;
}}
</style>"""


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text else ""


def _block(html: str) -> str:
    return f'<div class="hanoi-drill {NO_MATH}">{html}</div>'


class _Drill(WithStill):
    def __init__(self, topic: str) -> None:
        self.practice = Practice(topic)
        self.progress = widgets.HTML()
        self.asked = widgets.HTML()
        # The text is sent whole, when the reader leaves the box or presses Enter. Sent key by key,
        # its end could reach a slow kernel after the click on Check.
        self.box = widgets.Text(description=tr("Answer:"), continuous_update=False)
        self.box.observe(self._typed, "value")
        self.box.on_msg(self._heard)
        check = widgets.Button(description=tr("Check"), button_style="primary")
        check.on_click(lambda _: self.check())
        go_on = widgets.Button(description=tr("Next"))
        go_on.on_click(lambda _: self.go_on())
        # An HTML widget would not run the stepper's script.
        self.verdict = widgets.Output()
        row = widgets.HBox([self.box, check, go_on], layout={"flex_flow": "row wrap"})
        super().__init__([self.progress, self.asked, row, self.verdict])
        self._show_question()

    def _question(self) -> str:
        question = self.practice.question
        signs = joined(*signs_explained(question.code))
        return question.as_html() + _paragraph(question.how_to_type()) + _paragraph(signs)

    def _show_question(self) -> None:
        self._before_enter: tuple[Practice, float] | None = None
        self.box.value = ""
        self.verdict.outputs = ()
        self.asked.value = _STYLE + _block(self._question())
        self._show_progress()

    def _show_progress(self) -> None:
        practice = self.practice
        text = tr(
            "Level {level} of {last}. Right at the first try, in a row: {count}.",
            level=practice.level,
            last=LEVELS[-1],
            count=practice.right_in_a_row,
        )
        if practice.climbs_next:
            text = joined(text, tr("Press Next for the next level."))
        elif practice.level < LEVELS[-1]:
            text = joined(text, tr("You need {count} for the next level.", count=RIGHT_TO_CLIMB))
        self.progress.value = _block(f"<b>{text}</b>")

    def _heard(self, _: object, message: dict[str, Any], __: object) -> None:
        if message.get("event") == "submit":
            before = copy(self.practice)
            self.check()
            self._before_enter = before, monotonic()

    def _typed(self, _: object) -> None:
        """Enter is announced before its text arrives, so the old text's check is taken back."""
        before, pressed_at = self._before_enter or (None, 0.0)
        self._before_enter = None
        if before and monotonic() - pressed_at < _SAME_PRESS:
            self.practice = before
            self.check()
        else:
            self.verdict.outputs = ()

    def check(self) -> None:
        shown = self.practice.answer(self.box.value)._repr_mimebundle_()
        self.verdict.outputs = ({"output_type": "display_data", "data": shown, "metadata": {}},)
        self._show_progress()

    def go_on(self) -> None:
        self.practice.go_on()
        self._show_question()
        self.box.send({"do": "focus"})  # ipywidgets 7 has no focus(), and ignores this

    def still(self) -> dict[str, Any]:
        question = self.practice.question
        text = f"{question.code}\n\n{question.in_words()}"
        return {"text/html": _block(question.as_html()), "text/plain": text}


def drill(topic: str) -> widgets.VBox:
    """Questions on one topic of `new_question`. They get harder after three right in a row.

    >>> [button.description for button in drill("result").children[2].children[1:]]
    ['Check', 'Next']
    """
    return _Drill(topic)
