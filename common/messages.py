"""Sentences from the pure packages, which know no locale. `common.translating` has the other half.

Import `message` as `_`, and `makemessages` finds its templates.
"""

from collections.abc import Callable
from typing import Any


class Message(str):
    """English text that remembers its template, so that it can be translated when it is shown."""

    template: str
    params: dict[str, str]

    def translated(self, gettext: Callable[[str], str]) -> str:
        return gettext(self.template) % {
            name: value.translated(gettext) if isinstance(value, Message) else value
            for name, value in self.params.items()
        }


def message(template: str, /, **params: object) -> Message:
    """A parameter may be a message itself."""
    texts = {name: each if isinstance(each, str) else str(each) for name, each in params.items()}
    made = Message(template % texts)
    made.template, made.params = template, texts
    return made


def message_of(error: Exception) -> str:
    """As `str(error)`, which would forget the template."""
    return error.args[0] if error.args and isinstance(error.args[0], Message) else str(error)


def to_json(text: str) -> Any:
    if not isinstance(text, Message):
        return text
    return [text.template, {name: to_json(value) for name, value in text.params.items()}]


def from_json(data: Any) -> str:
    if isinstance(data, str):
        return data
    template, params = data
    return message(template, **{name: from_json(value) for name, value in params.items()})
