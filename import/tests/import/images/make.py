"""Writes the image fixtures, and what other decoders read in them. It needs Pillow and pypng.

Usage: make.py [PNGSUITE_FOLDER]
"""

import sys
import zlib
from pathlib import Path

import png
from PIL import Image, ImageOps

HERE = Path(__file__).parent


def picture(mode="RGB", size=(35, 21)):
    """Ramps with a block in one corner. The size is no multiple of a JPEG block's."""
    width, height = size
    image = Image.new("RGBA", size)
    for y in range(height):
        for x in range(width):
            blue = 220 if x < 9 and y < 6 else 40
            image.putpixel((x, y), (x * 255 // width, y * 255 // height, blue, min(255, x * 12)))
    return image.convert(mode)


def save(name, image, **options):
    path = HERE / "files" / name
    image.save(path, **options)
    ImageOps.exif_transpose(Image.open(path)).convert("RGBA").save(f"{path}.png", optimize=True)


def fixtures():
    save("plain.jpg", picture(), subsampling="4:4:4")
    save("halved.jpg", picture(), subsampling="4:2:2", restart_marker_blocks=2)
    save("progressive.jpg", picture(size=(150, 131)), subsampling="4:2:0", progressive=True)
    save("grey.jpg", picture("L"))
    red, green, blue, alpha = picture("RGBA").split()
    save("cmyk.jpg", Image.merge("CMYK", [red, green, blue, alpha.point(lambda level: level // 2)]))
    for code in range(1, 9):
        exif = Image.Exif()
        exif[0x0112] = code
        exif.endian = "<>"[code % 2]
        save(f"turned{code}.jpg", picture(size=(12, 8)), exif=exif, subsampling="4:4:4", optimize=True)

    save("lossless.webp", picture("RGBA"), lossless=True)
    save("lossy.webp", picture())
    save("alpha.webp", picture("RGBA"))
    second = {"save_all": True, "append_images": [ImageOps.mirror(picture())]}
    save("animated.webp", picture(), lossless=True, **second)

    save("interlaced.gif", picture().quantize(32), interlace=True, transparency=3)
    save("animated.gif", picture().quantize(32), interlace=False, **second)


def premultiplied(path):
    """From the file's raw samples, as the PNG specification says. A 16-bit sample keeps its high byte."""
    reader = png.Reader(filename=path)
    width, height, rows, info = reader.read()
    planes, depth, rgba = info["planes"], info["bitdepth"], bytearray()
    palette = reader.palette(alpha="force") if reader.colormap else None
    for row in rows:
        for start in range(0, len(row), planes):
            samples = tuple(row[start : start + planes])
            levels = [level >> 8 if depth == 16 else level * 255 // (2**depth - 1) for level in samples]
            if palette:
                levels = list(palette[samples[0]])
            elif not info["alpha"]:
                levels.append(0 if samples == info.get("transparent") else 255)
            *colour, alpha = levels
            rgba += bytes([(level * alpha + 127) // 255 for level in (colour * 3)[:3]] + [alpha])
    return f"{path.name} {width}x{height} {zlib.crc32(rgba):08x}\n"


fixtures()
for folder in sys.argv[1:]:
    (HERE / "pngsuite.txt").write_text("".join(map(premultiplied, sorted(Path(folder).glob("*.png")))))
