"""A page's own forms, filled in and sent as a browser would, with their hidden fields."""

import re
from collections.abc import Mapping

from scraper.addresses import fill, public
from scraper.errors import ScraperError
from scraper.pages.document import Document
from scraper.profile import Form
from scraper.selectors import Element, first_matches, select, text_of
from scraper.web.client import Step

_POSTBACK = re.compile(
    r"""(?:__doPostBack|WebForm_PostBackOptions)\(\s*\\?['"]([^'"\\]+)\\?['"]\s*,\s*\\?['"]([^'"\\]*)"""
)
_BUTTONS = (
    "input[type=submit], input[type=image], button:not([type=button]):not([type=reset]),"
    " a[href*=PostBack], [onclick*=PostBack]:not(select)"
)
_SENDS = re.compile(r"submit|send|post|reply|log ?in|sign ?in|отправ|ответ|добав|вой|вход|напис", re.I)
_DOES_NOT_SEND = re.compile(
    r"preview|draft|cancel|upload|attach|delete|search|log ?out|advanced|dice|roll\b"
    r"|просмотр|черновик|отмен|загруз|прикреп|удал|поиск|найти|выход|брос|кубик",
    re.I,
)
_HOLDS_A_POST = re.compile(r"message|content|text|body|post|comment|reply", re.I)
_NAME_FIELDS = "input:not([type]), input[type=text], input[type=email]"


def find_form(document: Document, spec: Form, needs: str) -> Element | None:
    """The form that the profile names, or else one that has the field for `needs`: a password or a body."""
    for form in first_matches(document.root, spec.form or ("form",)):
        if _main_field(form, spec, needs) is not None:
            return form
    return None


def fill_form(document: Document, form: Element, spec: Form, values: Mapping[str, str]) -> Step:
    main = _main_field(form, spec, "password" if "password" in values else "body")
    assert main is not None, "find_form gives only forms that have it"
    changes = {}
    for name, template in spec.fields.items():
        if not (filled_name := fill(name, values)):
            raise ScraperError("no_recipient")
        changes[filled_name] = fill(template, values)
    changes |= _unnamed_fields(form, main, spec, values)
    kept = [
        (name, value)
        for name, value in _defaults(form)
        if name not in changes and not any(re.search(pattern, name) for pattern in spec.omit)
    ]
    button = next(iter(first_matches(form, spec.submit)), None)
    return _press(
        document, form, _send_button(form, main) if button is None else button, [*kept, *changes.items()]
    )


def follow(document: Document, link: Element) -> Step | None:
    """Where a link, a postback or a submit button leads. None for one that leads nowhere."""
    href = link.get("href", "").strip()
    if link.get("disabled") is not None:
        return None
    if href and not href.startswith("#") and not href.lower().startswith("javascript:"):
        return Step(document.address(href).partition("#")[0])
    if not _postback(link) and link.tag not in ("input", "button"):
        return None
    forms = [*link.iterancestors("form"), *select(document.root, ".//form[.//input[@name='__VIEWSTATE']]")]
    return _press(document, forms[0], link, _defaults(forms[0])) if forms else None


def _main_field(form: Element, spec: Form, needs: str) -> Element | None:
    named = [name for name, template in spec.fields.items() if template == f"{{{needs}}}"]
    if exact := [field for field in select(form, "input, textarea") if field.get("name") in named]:
        return exact[0]
    if needs == "password":
        fields = select(form, "input[type=password][name]")
        # Two of them make a form for signing up.
        return fields[0] if len(fields) == 1 else None
    if named and not spec.form:
        return None
    areas = [area for area in select(form, "textarea[name]") if not _omitted(area, spec) or named]
    likely = [area for area in areas if _HOLDS_A_POST.search(area.get("name", ""))]
    return next(iter(likely or areas), None)


def _omitted(field: Element, spec: Form) -> bool:
    name = field.get("name", "")
    return "captcha" in name or any(re.search(pattern, name) for pattern in spec.omit)


def _unnamed_fields(form: Element, main: Element, spec: Form, values: Mapping[str, str]) -> dict[str, str]:
    """The fields for the values that the profile leaves to be found."""
    found = {}
    named = "".join(spec.fields.values())
    if "password" in values:
        found[main.get("name", "")] = values["password"]
        before = set(select(main, "./preceding::input[@name]"))
        if boxes := [box.get("name", "") for box in select(form, _NAME_FIELDS) if box in before]:
            present = {box.get("name") for box in select(form, "input")}
            if not any(spec.fields[name] == "{username}" for name in present if name in spec.fields):
                found[boxes[-1]] = values["username"]
    elif "{body}" not in named:
        found[main.get("name", "")] = values["body"]
    for box in select(form, "input[name=subject], input[name=req_subject]"):
        if "body" in values and not box.get("value") and box.get("name") not in spec.fields:
            found[box.get("name", "")] = values.get("subject", "Re:")
    return found


def _defaults(form: Element) -> list[tuple[str, str]]:
    """What the form would send untouched."""
    pairs = []
    for field in select(form, "input[name], textarea[name], select[name]"):
        name, kind = field.get("name", ""), field.get("type", "text").lower()
        if field.get("disabled") is not None or kind in ("submit", "image", "button", "reset", "file"):
            continue
        if field.tag == "textarea":
            pairs.append((name, field.text or ""))
        elif field.tag == "select":
            first = [] if field.get("multiple") is not None else select(field, "option")[:1]
            options = select(field, "option[selected]") or first
            pairs += [(name, option.get("value", text_of(option))) for option in options]
        elif kind not in ("checkbox", "radio"):
            pairs.append((name, field.get("value", "")))
        elif field.get("checked") is not None:
            pairs.append((name, field.get("value", "on")))
    return pairs


def _send_button(form: Element, main: Element) -> Element | None:
    """The button after the field: in ASP.NET one form holds the whole page, with all its buttons."""
    after = set(select(main, "./following::*"))
    buttons = [button for button in select(form, _BUTTONS) if not _DOES_NOT_SEND.search(_label(button))]
    buttons = [button for button in buttons if button in after] or buttons
    return next(iter([button for button in buttons if _SENDS.search(_label(button))] or buttons), None)


def _label(button: Element) -> str:
    own_name = button.get("name", "").rpartition("$")[2]
    return f"{own_name} {button.get('value', '')} {button.get('alt', '')} {text_of(button)}"


def _postback(element: Element) -> re.Match[str] | None:
    return _POSTBACK.search(f"{element.get('href')} {element.get('onclick')}")


def _press(document: Document, form: Element, button: Element | None, fields: list[tuple[str, str]]) -> Step:
    action, pressed = form.get("action", ""), {}
    if button is not None:
        action, name = button.get("formaction", action), button.get("name")
        submits = button.tag != "a" and button.get("type") != "button"
        if name and submits and button.get("type") == "image":
            pressed = {f"{name}.x": "1", f"{name}.y": "1"}
        elif name and submits:
            pressed = {name: button.get("value", "")}
        elif postback := _postback(button):
            pressed = {"__EVENTTARGET": postback[1], "__EVENTARGUMENT": postback[2]}
    fields = [*(pair for pair in fields if pair[0] not in pressed), *pressed.items()]
    if any(name == "__VIEWSTATE" for name, _ in fields):
        # Such sites may know a line break only as browsers send it. Elsewhere it would just add length.
        fields = [(name, re.sub(r"\r?\n", "\r\n", value)) for name, value in fields]
    url = (document.address(action) if action.strip() else document.url).partition("#")[0]
    encoding = "utf-8" if "utf-8" in form.get("accept-charset", "").lower() else document.encoding
    return Step.form(url, fields, encoding, referer=public(document.url))
