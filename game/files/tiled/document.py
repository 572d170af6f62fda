"""Loads a map, tileset or template, in XML or JSON, as a tree of TMX elements."""

import json
import os
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from game.core.errors import BadInput
from game.files import text
from game.files.tiled import from_json, limits
from game.files.tiled.reading import LINE, OverLimit, Reading

_LEAD_IN = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"  # byte-order marks and blank space


def beside(owner: Path, source: str) -> Path:
    """The file that `owner` refers to. Old versions of Tiled wrote Windows's backslashes."""
    return Path(os.path.normpath(owner.parent / source.replace("\\", "/").replace("\0", "")))


def size_of(path: Path, reading: Reading) -> int:
    """Note a file as one of the map's sources, and make sure that it is an ordinary one."""
    reading.sources[path] = None
    return text.size_of(path)


def load(path: Path, kind: str, reading: Reading) -> Element:
    """The root of a file that should be a `map`, `tileset` or `template`."""
    reading.spend(size_of(path, reading), "bytes in the map's files", limits.FILE_BYTES)
    data = text.read_bytes(path, limits.FILE_BYTES)
    first = data.lstrip(_LEAD_IN)[:1]
    if first not in (b"<", b"{"):
        found = "neither XML nor JSON" if first else "empty"
        raise BadInput(f"not a Tiled {kind}: the file is {found}")
    root = _xml(data) if first == b"<" else _json(data, reading)
    if root.tag != kind:
        raise BadInput(f"not a Tiled {kind}: the file holds {root.tag[:30]!r}")
    return root


def _json(data: bytes, reading: Reading) -> Element:
    try:
        return from_json.convert(json.loads(data), reading)
    except BadInput:
        raise
    except json.JSONDecodeError as error:
        raise BadInput(f"line {error.lineno}: broken JSON: {error.msg}") from None
    except UnicodeError:
        raise BadInput("broken JSON: the text is not UTF-8") from None
    except ValueError:
        raise BadInput("broken JSON: a number is too long") from None
    except RecursionError:
        raise OverLimit(f"nested too deeply: the limit is {limits.NESTING}") from None


def _xml(data: bytes) -> Element:
    parser, builder = expat.ParserCreate(), TreeBuilder()
    depth = count = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, count
        depth, count = depth + 1, count + 1
        if depth > limits.NESTING:
            raise OverLimit(f"nested too deeply: the limit is {limits.NESTING}")
        if count > limits.ELEMENTS:
            raise OverLimit(f"too many XML elements: the limit is {limits.ELEMENTS:,}")
        attributes[LINE] = str(parser.CurrentLineNumber)
        builder.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    def doctype(_name: str, _system: str | None, _public: str | None, declares: bool) -> None:
        if declares:
            line = parser.CurrentLineNumber
            raise BadInput(f"line {line}: XML entities are not allowed; remove the DOCTYPE")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, doctype
    try:
        parser.Parse(data, True)
    except BadInput:
        raise
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise BadInput(f"line {error.lineno}: broken XML: {cause}") from None
    except (LookupError, ValueError):
        raise BadInput("line 1: the text encoding is not supported; save it as UTF-8") from None
    return builder.close()
