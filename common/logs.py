import logging
import re

_SECRETS = re.compile(
    r"(/reset/[^/\s]+/|/setup/|/unsubscribe/|invitation=|://[^:/\s]*:)[^/@&\s'\"]{6,}"
)


class Formatter(logging.Formatter):
    """One line a record, with the secret part of any link or URL left out."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub(r"\1…", super().format(record))
