"""Writes the Tiled project and marker tileset in maps/ from the game's classes and looks.

Run it after changing LOOKS: python tests/files/tiled/starter_kit.py
"""

import json
from typing import get_args

from game.core.board import GROUNDS, LOOKS, UNPAINTED, Shows
from game.places import MAPS

COLOURS = {
    "rough": "#7a9a2e",
    "impassable": "#55606e",
    "obstacle": "#a8641e",
    "indoors": "#c9a063",
    "deploy": "#c83c32",
    "objective": "#e6b422",
}
WATERY = {"water": "#3c78b4", "ford": "#6ea5c3", "marsh": "#4f8a70"}
LOW = ("water", "table", "hearth")
# Maps know a tile by its number, so new ones go at the end.
LATER = [("rough", "wood"), ("objective", "road"), ("objective", "hill")]
KINDS = [
    (terrain, look) for terrain in ("rough", "impassable", "indoors") for look in LOOKS[terrain]
]
TILES = [kind for kind in KINDS if kind not in LATER] + LATER
SIDE, COLUMNS = 64, 8
ROWS = -(-len(TILES) // COLUMNS)


def _look(enum, default):
    return {"name": "look", "type": "string", "propertyType": enum, "value": default}


def _looks(terrain):
    return tuple(dict.fromkeys((*LOOKS[terrain], UNPAINTED)))


def _members(terrain):
    looks = _looks(terrain)
    low = [{"name": "low", "type": "bool", "value": False}] if terrain == "impassable" else []
    return ([_look(f"{terrain} look", looks[0])] if len(looks) > 1 else []) + low


def project():
    enums = {f"{terrain} look": _looks(terrain) for terrain in LOOKS if len(_looks(terrain)) > 1}
    enums |= {"ground": GROUNDS, "terrain": tuple(LOOKS), "shows": get_args(Shows)}
    types = [
        {"name": name, "type": "enum", "storageType": "string", "values": values}
        for name, values in enums.items()
    ]
    types += [
        {"name": name, "type": "class", "useAs": ["object"], "color": colour, "drawFill": True}
        | {"members": _members(name)}
        for name, colour in COLOURS.items()
    ]
    inches = {"name": "inches", "type": "float", "value": 12}
    members = [inches, _look("ground", GROUNDS[0]), _look("shows", "both") | {"name": "shows"}]
    types.append({"name": "board", "type": "class", "useAs": ["map"], "members": members})
    numbered = [{"id": index} | entry for index, entry in enumerate(types, 1)]
    whole = {"folders": ["."], "objectTypesFile": "objecttypes.xml", "propertyTypes": numbered}
    return json.dumps(whole, indent=1) + "\n"


def object_types():
    """The classes again, where Tiled 1.8 looks for them."""
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<objecttypes>"]
    for name, colour in COLOURS.items():
        lines.append(f' <objecttype name="{name}" color="{colour}">')
        for member in _members(name):
            enum = f' propertytype="{member["propertyType"]}"' if "propertyType" in member else ""
            lines.append(
                f'  <property name="{member["name"]}" type="{member["type"]}"{enum}'
                f' default="{str(member["value"]).lower()}"/>'
            )
        lines.append(" </objecttype>")
    return "\n".join([*lines, "</objecttypes>", ""])


def tileset():
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<tileset version="1.8" name="terrain" tilewidth="{SIDE}" tileheight="{SIDE}"'
        f' tilecount="{COLUMNS * ROWS}" columns="{COLUMNS}">',
        ' <properties><property name="drawn" type="bool" value="false"/></properties>',
        f' <image source="terrain.png" width="{SIDE * COLUMNS}" height="{SIDE * ROWS}"/>',
    ]
    for index, (terrain, look) in enumerate(TILES):
        low = ['   <property name="low" type="bool" value="true"/>'] if look in LOW else []
        lines += [
            f' <tile id="{index}">',
            "  <properties>",
            f'   <property name="look" value="{look}"/>',
            *low,
            f'   <property name="terrain" value="{terrain}"/>',
            "  </properties>",
            " </tile>",
        ]
    return "\n".join([*lines, "</tileset>", ""])


def sheet():
    from PIL import Image, ImageDraw

    image = Image.new("RGBA", (SIDE * COLUMNS, SIDE * ROWS))
    pen = ImageDraw.Draw(image)
    for index, (terrain, look) in enumerate(TILES):
        x, y = index % COLUMNS * SIDE, index // COLUMNS * SIDE
        fill = WATERY.get(look, COLOURS[terrain])
        pen.rectangle((x, y, x + SIDE - 1, y + SIDE - 1), fill, "#ffffff50")
        pen.text((x + SIDE / 2, y + 27), look, "white", anchor="mm", font_size=15)
        pen.text((x + SIDE / 2, y + 45), terrain, "white", anchor="mm", font_size=10)
    return image


FILES = {"erik.tiled-project": project, "objecttypes.xml": object_types, "terrain.tsx": tileset}

if __name__ == "__main__":
    for name, make in FILES.items():
        (MAPS / name).write_text(make(), encoding="utf-8", newline="\n")
    sheet().save(MAPS / "terrain.png", optimize=True)
