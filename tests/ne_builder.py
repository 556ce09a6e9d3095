"""Builds and takes apart 16-bit Windows modules from the published layout, sharing no code with the reader."""

import struct

TEXT_TYPE = 0x8000 | 300
HEADER = 0x80


def module(texts, *, shift=9, numbered=True, gap=b"", tail=b"", fast_load=False):
    """The entries are listed in the reverse of their order in the file."""
    unit = 1 << shift

    def padded(data):
        return data.ljust(max(-(-len(data) // unit), 1) * unit, b"\0")

    records = b"".join(
        struct.pack("<3H", 12 + len(name), TEXT_TYPE, number) + b"TEXT\0" + name.encode() + b"\0"
        for number, name in enumerate(texts, 1)
    )
    bodies = [padded(body) for body in (*texts.values(), *[records] * numbered)]
    strings_at = 2 + 8 + 12 * len(texts) + 20 * numbered + 2
    strings, ids = b"\4TEXT", []
    for number, name in enumerate(texts, 1):
        ids.append(0x8000 | number if numbered else strings_at + len(strings))
        strings += b"" if numbered else bytes([len(name)]) + name.encode()
    start = len(padded(b"." * (HEADER + 0x40 + strings_at + len(strings) + 100)))
    entries, run = [], b""
    for body, id_ in zip(bodies, [*ids, 0x8001], strict=False):
        entries.append(struct.pack("<4HI", (start + len(run)) >> shift, len(body) >> shift, 0x1C30, id_, 0))
        run += body + (gap and padded(gap))
    table = struct.pack("<H", shift)
    table += struct.pack("<2HI", 0x800F, 1, 0) + entries.pop() if numbered else b""
    table += (
        struct.pack("<2HI", TEXT_TYPE if numbered else strings_at, len(texts), 0) + b"".join(entries[::-1]) + b"\0\0"
    )
    header = bytearray(b"NE".ljust(0x40, b"\0"))
    header[0x24] = 0x40
    if fast_load:
        struct.pack_into("<B2H", header, 0x37, 0x08, start >> shift, len(run) >> shift)
    stub = b"MZ".ljust(0x3C, b"\x90") + struct.pack("<I", HEADER)
    return (stub.ljust(HEADER, b"s") + header + table + strings).ljust(start, b"\xcc") + run + tail


def tables_of(names_txt):
    """The sections of a NAMES.TXT as the Windows release's resources, among some that only look like them."""
    texts = {"UNIT0": b"An article on England's \xa4 and \x81.\n", "LEADERNAME": b"@width=100\nA dialog\n"}
    for block in (b"\n" + names_txt.replace(b"\r", b"")).split(b"\n@")[1:]:
        name, _, body = block.partition(b"\n")
        name = {b"UNIT": b"UNITS", b"LEADERNAME": b"LEADERNAME2"}.get(name, name)
        texts[name.decode()] = body.partition(b"\n\n")[0].rstrip(b"\n") + b"\n"
    return texts
