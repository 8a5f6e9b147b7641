from io import BytesIO

import pytest
from PIL import Image

from aarklash.cards import pictures
from aarklash.kernel.errors import BadInput


def encoded(image, kind, **options):
    out = BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def kept(data):
    return Image.open(BytesIO(pictures.path_of(pictures.keep(data, "photo")).read_bytes()))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_photograph_is_turned_upright_and_loses_its_metadata(kind):
    photo, exif = Image.new("RGB", (600, 400), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 300, 400))
    exif[0x0112], exif[0x013B] = 6, "A. Painter"
    token = kept(encoded(photo, kind, exif=exif))
    assert (token.format, token.size, token.info) == ("PNG", (256, 256), {})
    assert token.getpixel((230, 20))[0] > 200 and token.getpixel((20, 230))[2] > 200


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "pixel"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", (0, 0, 0, 0)),
        ("I;16", 128 * 256, "PNG", (128, 128, 128, 255)),
        ("CMYK", (0, 0, 0, 0), "JPEG", (255, 255, 255, 255)),
    ],
)
def test_colours_are_kept(mode, colour, kind, pixel):
    assert kept(encoded(Image.new(mode, (9, 5), colour), kind)).getpixel((100, 100)) == pixel


def test_the_same_picture_is_stored_once(home):
    red = Image.new("RGB", (8, 8), "red")
    names = {pictures.keep(data, "a") for data in (encoded(red, "PNG"), encoded(red, "WEBP", lossless=True))}
    assert [path.name for path in (home / "pictures").iterdir()] == list(names)
    assert [pictures.path_of(name) for name in ("../collection.json", "0" * 32 + ".png", "")] == [None] * 3


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "not a PNG, JPEG or WebP"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a PNG, JPEG or WebP"),
        (lambda: encoded(Image.new("P", (4, 4)), "GIF"), "not a PNG, JPEG or WebP"),
        (lambda: encoded(Image.effect_noise((99, 99), 50), "PNG")[:2000], "a damaged picture"),
        (lambda: encoded(Image.new("1", (8001, 8000)), "PNG"), "more than the limit of 64 million pixels"),
        (lambda: bytes(pictures.MOST_BYTES + 1), "larger than the limit of 20 MB"),
    ],
)
def test_what_is_no_picture_is_refused(home, make, cause):
    with pytest.raises(BadInput, match=f"^photo: {cause}"):
        pictures.keep(make(), "photo")
    assert not home.exists()
