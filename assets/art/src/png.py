"""rsvg-convert drops the alpha channel of an opaque picture; this puts it back."""

import struct
import zlib

RGB, RGBA = 2, 6


def chunks(image):
    at = 8
    while at < len(image):
        length, kind = struct.unpack_from(">I4s", image, at)
        yield kind, image[at + 8 : at + 8 + length]
        at += length + 12


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def ensure_rgba(image):
    """Return an 8-bit, non-interlaced RGB or RGBA PNG as RGBA."""
    width, height, _, colour = struct.unpack_from(">IIBB", image, 16)
    if colour == RGBA:
        return image
    assert colour == RGB
    rows = zlib.decompress(b"".join(data for kind, data in chunks(image) if kind == b"IDAT"))
    stride = 1 + 3 * width
    out = bytearray()
    for y in range(height):
        method, row = rows[y * stride], rows[y * stride + 1 : (y + 1) * stride]
        pixels = bytearray(4 * width)
        for channel in range(3):
            pixels[channel::4] = row[channel::3]
        # PNG filters work per channel, so only alpha needs filtering: 255 less what the filter predicts.
        first = (255, 255, 0, 128, 0) if y else (255,) * 5
        rest = (255, 0, 0, 0, 0) if y else (255, 0, 255, 128, 0)
        pixels[3::4] = bytes([first[method]] + [rest[method]] * (width - 1))
        out += bytes([method]) + pixels
    header = struct.pack(">IIBBBBB", width, height, 8, RGBA, 0, 0, 0)
    return image[:8] + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(out, 9)) + chunk(b"IEND", b"")
