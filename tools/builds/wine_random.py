"""A stand-in for Windows' bcryptprimitives.dll, which Wine 8 lacks.

Whatever is written in Rust, as the workbook reader is, takes its random numbers from there. The
stand-in has no code: it sends its one function on to an older one that does the same. It goes into
Wine's own folder, and never into a build.
"""

import struct

NAME = "bcryptprimitives.dll"
_FUNCTION, _OLDER = b"ProcessPrng\0", b"advapi32.SystemFunction036\0"
_BLOCK, _PAGE = 0x200, 0x1000  # the units of the file, and of memory


def library() -> bytes:
    """A 64-bit DLL of one section, which holds only its table of exports."""
    addresses, names, ordinals, function = (_PAGE + offset for offset in (40, 44, 48, 50))
    older = function + len(_FUNCTION)
    own_name = older + len(_OLDER)
    exports = struct.pack("<12x7I", own_name, 1, 1, 1, addresses, names, ordinals)
    exports += struct.pack("<IIH", older, function, 0) + _FUNCTION + _OLDER + NAME.encode() + b"\0"

    x86_64, is_a_dll, base, for_windows = 0x8664, 0x2022, 0x180000000, 2
    header = struct.pack("<2s58xI4s", b"MZ", 64, b"PE")
    header += struct.pack("<HH12xHH", x86_64, 1, 240, is_a_dll)
    header += struct.pack("<H22xQII", 0x20B, base, _PAGE, _BLOCK)
    header += struct.pack("<H6xH6xII4xH38xI", 6, 6, 2 * _PAGE, _BLOCK, for_windows, 16)
    header += struct.pack("<II120x", _PAGE, len(exports))
    readable_data = 0x40000040
    header += struct.pack(
        "<8s4I12xI", b".edata", len(exports), _PAGE, _BLOCK, _BLOCK, readable_data
    )
    return header.ljust(_BLOCK, b"\0") + exports.ljust(_BLOCK, b"\0")
