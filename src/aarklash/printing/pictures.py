"""A fighter's picture, from the data folder."""

from collections.abc import Callable

from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader

from aarklash.cards.pictures import MOST_PIXELS
from aarklash.cards.profiles import Profile
from aarklash.kernel.causes import cause_of
from aarklash.kernel.folders import home
from aarklash.kernel.language import tr

_SIDE = 360


def picture_of(card: Profile, warn: Callable[[str], None]) -> ImageReader | None:
    """Its middle square, on white. A card whose picture cannot be read is printed without."""
    if card.picture is None:
        return None
    path = home() / "pictures" / card.picture
    try:
        with Image.open(path, formats=["PNG"]) as image:
            if image.width * image.height > MOST_PIXELS:
                raise ValueError(tr("over the limit of {limit:,} pixels", limit=MOST_PIXELS))
            square = ImageOps.fit(image.convert("RGBA"), (_SIDE, _SIDE))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        warn(
            tr(
                "{path}: {name} is printed without his picture: {cause}",
                path=path,
                name=card.name,
                cause=cause_of(error),
            )
        )
        return None
    return ImageReader(Image.alpha_composite(Image.new("RGBA", square.size, "white"), square).convert("RGB"))
