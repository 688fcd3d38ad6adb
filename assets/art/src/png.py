"""Rewrites what rsvg-convert makes: it drops the alpha channel of an opaque picture, and packs flat colour poorly."""

import struct
import zlib
from collections.abc import Iterator

RGB, RGBA = 2, 6
SIGNATURE = b"\x89PNG\r\n\x1a\n"


def chunks(image: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = 8
    while at < len(image):
        length, kind = struct.unpack_from(">I4s", image, at)
        yield kind, image[at + 8 : at + 8 + length]
        at += length + 12


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def filtered_rows(image: bytes) -> bytes:
    return zlib.decompress(b"".join(data for kind, data in chunks(image) if kind == b"IDAT"))


def encode(width: int, height: int, rows: bytearray) -> bytes:
    header = struct.pack(">IIBBBBB", width, height, 8, RGBA, 0, 0, 0)
    return SIGNATURE + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")


def ensure_rgba(image: bytes) -> bytes:
    """Return an 8-bit, non-interlaced RGB or RGBA PNG as RGBA."""
    width, height, _, colour = struct.unpack_from(">IIBB", image, 16)
    if colour == RGBA:
        return image
    assert colour == RGB
    rows = filtered_rows(image)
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
    return encode(width, height, out)


def predicted(method: int, left: int, above: int, corner: int) -> int:
    """What one of PNG's five filters expects a byte to be."""
    if method < 4:
        return (0, left, above, (left + above) // 2)[method]
    return min((left, above, corner), key=lambda value: abs(left + above - corner - value))


def compact(image: bytes) -> bytes:
    """Shrink an RGBA picture of flat colours, by rounding its channels to 52 levels and storing its rows unfiltered."""
    width, height = struct.unpack_from(">II", image, 16)
    rows, stride = filtered_rows(image), 1 + 4 * width
    levels = bytes(5 * round(value / 5) for value in range(256))
    out, above = bytearray(), bytearray(4 + 4 * width)
    for y in range(height):
        # A blank pixel stands to the left of the row, for the filters to read.
        method, row = rows[y * stride], bytearray(4) + rows[y * stride + 1 : (y + 1) * stride]
        for i in range(4, len(row)):
            row[i] = (row[i] + predicted(method, row[i - 4], above[i], above[i - 4])) % 256
        out += b"\0" + row[4:].translate(levels)
        above = row
    return encode(width, height, out)
