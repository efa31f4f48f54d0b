"""The `bgsite` command: `manage.py` under another name."""

import errno
import gc
import io
import os
import sqlite3
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

from bgsite import environment
from common.call_stack import with_room
from common.errors import Refusal

# Python's default collects so often that it slows the start, and pauses live play.
GC_THRESHOLDS = (10_000, 3, 30)
# These neither make a site nor upgrade one.
_ONLY_READ = {"backup", "check_data", "dumpdata"}
# Django's own commands that expect tables. Ours bring the database up to date themselves.
_NEED_TABLES = {
    "changepassword",
    "clearsessions",
    "createsuperuser",
    "loaddata",
    "shell",
}
_NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


def main() -> None:
    with_room(_run)


def _set_up_django() -> None:
    """What is imported stays for good, so there is nothing among it to collect."""
    gc.disable()
    django.setup()
    gc.freeze()
    gc.enable()


def _run() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bgsite.settings")
    gc.set_threshold(*GC_THRESHOLDS)
    arguments = sys.argv[1:]
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal's encoding lacks must not stop a command.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        command = arguments[0] if arguments and not {"-h", "--help"} & set(arguments) else ""
        if command in _ONLY_READ:
            environment.require_site_files()
        _set_up_django()
        if command == "dumpdata":
            from bgsite.backups import require_site

            require_site(up_to_date=True)
        elif command in _NEED_TABLES:
            from common.database import bring_up_to_date

            bring_up_to_date()
        execute_from_command_line(["bgsite", *arguments])
    except (ImproperlyConfigured, Refusal) as error:
        sys.exit(f"bgsite: {error}")
    except (OperationalError, sqlite3.OperationalError) as error:
        sys.exit(f"bgsite: cannot use the database: {str(error).splitlines()[0]}")
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        sys.exit(f"bgsite: cannot write {error.filename or 'to the disk'} ({error.strerror}).")
    except KeyboardInterrupt:
        sys.exit(130)
