"""Making a logo or a portrait of an uploaded picture, and icons of a logo.

Pillow is imported where it is used, so that a process which draws no icon does not carry it.
"""

from io import BytesIO
from typing import IO, TYPE_CHECKING

from django.utils.translation import gettext as _

from common.errors import Invalid

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
LOGO_MEGABYTES = 5
# A portrait may come straight from a phone's camera.
PORTRAIT_MEGABYTES = 8
MOST_PIXELS = 25_000_000
SMALLEST_SIDE = 48
SIDE = 512
SMALL_SIDE = 256
PAPER = "#fffcf6"

# Each icon's side, and how much of that the logo fills. A phone may cut a maskable one to a circle.
ICONS = {
    "64": (64, 1.0),
    "192": (192, 1.0),
    "512": (512, 1.0),
    "apple": (180, 1.0),
    "maskable": (512, 0.66),
}


def logo_from(file: IO[bytes]) -> bytes:
    """A square, opaque PNG, drawn afresh so that nothing else in the file is kept."""
    return _saved(_on_a_square(_read(file, LOGO_MEGABYTES), SIDE, 1.0), "PNG")


def club_logo_from(file: IO[bytes]) -> bytes:
    """A small square WebP with the whole of the picture in it."""
    return _saved(_on_a_square(_read(file, LOGO_MEGABYTES), SMALL_SIDE, 1.0), "WEBP")


def portrait_from(file: IO[bytes]) -> bytes:
    """A small square WebP, cut from a little above the middle, where a face usually is."""
    from PIL import ImageOps

    picture = _read(file, PORTRAIT_MEGABYTES)
    square = ImageOps.fit(picture, (SMALL_SIDE, SMALL_SIDE), centering=(0.5, 0.35))
    return _saved(_on_a_square(square, SMALL_SIDE, 1.0), "WEBP")


def _read(file: IO[bytes], megabytes: int) -> "Picture":
    from PIL import Image, ImageOps

    data = file.read(megabytes * 2**20 + 1)
    if len(data) > megabytes * 2**20:
        raise Invalid(_("That file is larger than the %(size)s MB allowed.") % {"size": megabytes})
    too_large = Invalid(_("That picture has more than 25 million pixels. Make it smaller."))
    try:
        opened = Image.open(BytesIO(data), formats=FORMATS)
        # A JPEG can be unpacked at a fraction of its size.
        opened.draft(None, (SIDE, SIDE))
        if opened.width * opened.height > MOST_PIXELS:
            raise too_large
        if max(opened.size) < SMALLEST_SIDE:
            raise Invalid(_("That picture is under 48 pixels across. Use a larger one."))
        return ImageOps.exif_transpose(opened).convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:
        if b"<svg" in data[:2000].lower():
            raise Invalid(_("An SVG file cannot be used. Save it as a PNG first.")) from error
        raise Invalid(_("That is not a whole PNG, JPEG, WebP or GIF picture.")) from error


def icon_from(logo: bytes, name: str) -> bytes:
    from PIL import Image

    return _saved(_on_a_square(Image.open(BytesIO(logo)).convert("RGBA"), *ICONS[name]), "PNG")


def _on_a_square(picture: "Picture", side: int, fill: float) -> "Picture":
    """Centred on the colour of its own corner, or on paper where that is transparent."""
    from PIL.Image import Resampling, alpha_composite, new

    flat = alpha_composite(new("RGBA", picture.size, PAPER), picture).convert("RGB")
    scale = side * fill / max(flat.size)
    width, height = (max(1, round(length * scale)) for length in flat.size)
    square = new("RGB", (side, side), flat.getpixel((0, 0)))
    square.paste(
        flat.resize((width, height), Resampling.LANCZOS),
        ((side - width) // 2, (side - height) // 2),
    )
    return square


def _saved(picture: "Picture", kind: str) -> bytes:
    picture.save(file := BytesIO(), kind)
    return file.getvalue()
