"""Static files, at addresses that change when any of them does, so that they are cached for good.

The hash is a folder in the address, not a part of each name. So a module's relative imports carry
it too, and nothing has to be rewritten, collected or stored.
"""

import hashlib
from pathlib import Path
from typing import Any

import drf_spectacular_sidecar
from django.conf import settings
from whitenoise.middleware import WhiteNoiseMiddleware


def fingerprint(folder: Path) -> str:
    """A hash of the site's own files, and of the version of those that come from a package."""
    digest = hashlib.sha256(drf_spectacular_sidecar.__version__.encode())
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(path.relative_to(folder).as_posix().encode())
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]


class StaticFiles(WhiteNoiseMiddleware):
    """Also serves the site's own files without the hash, for pages elsewhere that link to them."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.add_files(settings.ASSETS_DIR / "static", prefix="/static/")
