"""What the next page says of a form: that it worked, or why not, with all that was typed put back."""

from dataclasses import dataclass, field
from urllib.parse import quote

from flask import g, redirect, request, session
from werkzeug.datastructures import MultiDict
from werkzeug.wrappers import Response

from resolver.text import Text
from turnwright.desk.drawer import Drawer

_NEVER_KEPT = ("password", "api_key", "token", "secret", "cookie")


@dataclass(slots=True)
class Feedback:
    notice: Text | None = None
    problem: Text | None = None
    form: str = ""  # the id of the form that failed
    typed: MultiDict[str, str] = field(default_factory=MultiDict)
    placed: bool = False  # that form is on the page, and shows the problem itself


# Feedback waits here between a form and the next page; a cookie could not hold a story.
_waiting: Drawer[Feedback] = Drawer()


def done(notice: Text | None = None, to: str = "") -> Response:
    """The answer to a form that worked: go `to` an address, or back to where the form was."""
    if notice:
        _leave(Feedback(notice=notice))
    anchor = quote(request.form.get("_anchor", ""))
    return redirect(to or way_back() + (f"#{anchor}" if anchor else ""), 303)


def refused(problem: Text) -> Response:
    """The answer to a form that did not work. A view gets it by raising one of `errors.EXPECTED`."""
    typed = MultiDict(
        (name, value)
        for name, value in request.form.items(multi=True)
        if not name.startswith("_") and not any(word in name for word in _NEVER_KEPT)
    )
    _leave(Feedback(problem=problem, form=request.form.get("_form", ""), typed=typed))
    return redirect(way_back() + "#problem", 303)


def way_back() -> str:
    """The page that a form or link was on. Never an address elsewhere."""
    path = request.values.get("_back", "")
    is_ours = path.startswith("/") and not path.startswith("//") and "\\" not in path and path.isprintable()
    return path if is_ours else "/"


def _leave(feedback: Feedback) -> None:
    session["feedback"] = _waiting.put(feedback)


def feedback() -> Feedback:
    """For the page that is being drawn. It is shown once."""
    if "feedback" not in g:
        g.feedback = _waiting.take(session.pop("feedback", "")) or Feedback()
    found: Feedback = g.feedback
    return found


class Form:
    """One form of a page, as the macros of `ui.html` see it."""

    def __init__(self, form_id: str) -> None:
        self.id = form_id
        self.failed = feedback().form == form_id and feedback().problem is not None

    def claim_problem(self) -> Text | None:
        if not self.failed:
            return None
        feedback().placed = True
        return feedback().problem

    def value(self, name: str, default: object = "") -> object:
        return feedback().typed.get(name, default) if self.failed else default

    def values(self, name: str, default: list[object]) -> list[str]:
        return feedback().typed.getlist(name) if self.failed else [str(value) for value in default]
