"""What the pure packages say, in the reader's language."""

from django.utils.translation import gettext

from common.messages import Message, message_of


def translated(said: str | Exception) -> str:
    text = message_of(said) if isinstance(said, Exception) else said
    return text.translated(gettext) if isinstance(text, Message) else text
