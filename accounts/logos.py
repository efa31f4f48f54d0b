"""Making a logo of an uploaded picture, and icons of a logo.

Pillow is imported where it is used, so that a process which draws no icon does not carry it.
"""

from io import BytesIO
from typing import IO, TYPE_CHECKING

from django.utils.translation import gettext as _

from common.errors import Invalid

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
LARGEST_FILE = 5 * 2**20
MOST_PIXELS = 25_000_000
SMALLEST_SIDE = 48
SIDE = 512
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
    from PIL import Image, ImageOps

    data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise Invalid(_("That file is larger than the 5 MB allowed."))
    too_large = Invalid(_("That picture has more than 25 million pixels. Make it smaller."))
    try:
        opened = Image.open(BytesIO(data), formats=FORMATS)
        if opened.width * opened.height > MOST_PIXELS:
            raise too_large
        if max(opened.size) < SMALLEST_SIDE:
            raise Invalid(_("That picture is under 48 pixels across. Use a larger one."))
        picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:
        if b"<svg" in data[:2000].lower():
            raise Invalid(_("An SVG file cannot be a logo. Save it as a PNG first.")) from error
        raise Invalid(_("That is not a whole PNG, JPEG, WebP or GIF picture.")) from error
    return _on_a_square(picture, SIDE, 1.0)


def icon_from(logo: bytes, name: str) -> bytes:
    from PIL import Image

    return _on_a_square(Image.open(BytesIO(logo)).convert("RGBA"), *ICONS[name])


def _on_a_square(picture: "Picture", side: int, fill: float) -> bytes:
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
    square.save(file := BytesIO(), "PNG")
    return file.getvalue()
