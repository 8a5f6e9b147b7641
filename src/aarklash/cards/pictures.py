"""Pictures for tokens: small square PNGs in the data folder, each named by its hash."""

import os
import re
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from struct import error as struct_error

from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import make_folder, write_whole
from aarklash.kernel.folders import home
from aarklash.kernel.language import tr

MOST_BYTES = 20 * 2**20
MOST_PIXELS = 64_000_000
SIDE = 256


def keep(data: bytes, place: str) -> str:
    """Store a PNG, a JPEG or a WebP as a token's picture, and return its name for `Profile.picture`."""
    square = _square(data, place)
    path = home() / "pictures" / f"{sha256(square).hexdigest()[:32]}.png"
    make_folder(path.parent)
    write_whole(path, square)
    return path.name


def path_of(name: str) -> Path | None:
    """None unless it names a stored picture."""
    path = home() / "pictures" / name
    return path if re.fullmatch(r"[0-9a-f]{16,64}\.png", name) and os.access(path, os.R_OK) and path.is_file() else None


def _square(data: bytes, place: str) -> bytes:
    from PIL import Image, ImageOps, UnidentifiedImageError  # slow to import

    if len(data) > MOST_BYTES:
        raise BadInput(tr("{place}: larger than the limit of {limit} MB", place=place, limit=MOST_BYTES // 2**20))
    too_large = BadInput(
        tr("{place}: more than the limit of {limit} million pixels", place=place, limit=MOST_PIXELS // 10**6)
    )
    try:
        with Image.open(BytesIO(data), formats=["PNG", "JPEG", "WEBP"]) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            image.draft(None, (2 * SIDE, 2 * SIDE))
            upright = ImageOps.exif_transpose(image) or image
            if upright.mode.startswith("I"):
                # Sixteen bits of grey would be clipped to white.
                upright = upright.convert("I").point(lambda grey: grey * (1 / 256)).convert("L")
            square = ImageOps.fit(upright.convert("RGBA"), (SIDE, SIDE), Image.Resampling.LANCZOS)
    except BadInput:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except UnidentifiedImageError:
        raise BadInput(tr("{place}: not a PNG, JPEG or WebP picture", place=place)) from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, struct_error) as error:
        raise BadInput(tr("{place}: a damaged picture ({error})", place=place, error=error)) from None
    out = BytesIO()
    # Only the pixels are kept: a photograph may say where it was taken.
    Image.frombytes("RGBA", square.size, square.tobytes()).save(out, "PNG")
    return out.getvalue()
