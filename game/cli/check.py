import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import click

from game.cli._options import json_flag, print_json
from game.core import victory
from game.core.board import INCH, inches
from game.core.errors import BadInput, unknown
from game.core.setup import Recruit, Side
from game.files import feuds, library, saves
from game.files.readiness import check_setup
from game.files.scenarios import open_scenario, words_in
from game.files.tiled import read_map
from game.files.warbands import open_warband
from game.rules import rule_set


class Findings(NamedTuple):
    facts: dict[str, Any]  # for --json
    lines: list[str]  # for people
    warnings: tuple[str, ...] = ()


def _font_warnings(path: Path, words: list[str]) -> tuple[str, ...]:
    if all(word.isascii() for word in words):
        return ()
    from game.scene.drawing import fonts  # only such names pay for importing pygame

    return tuple(f"{path}: {warning}" for warning in fonts.warnings_for(words))


def _map(path: Path) -> Findings:
    found = read_map(path)
    board, facts = found.board, found.report()
    lines = [f"A map: {board.name}, {inches(board.width)} x {inches(board.height)}, {board.look}"]
    for terrain in dict.fromkeys(shape.terrain for shape in board.shapes):
        measured, shapes = facts["terrain"][terrain], board.of(terrain)
        size = "{area:g} square inches" if "area" in measured else '{length:g}" long'
        names = dict.fromkeys(shape.name or shape.look for shape in shapes)
        listed = ", ".join([name for name in names if name != "none"][:12])
        line = f"  {terrain:11}{len(shapes):>3}  {size.format(**measured):24}{listed}"
        lines.append(line.rstrip())
    return Findings(facts, lines, found.warnings)


def _figures(side: Side) -> list[dict[str, Any]]:
    return [{"name": recruit.name, "kit": recruit.kit} for recruit in side.recruits]


def _notes(recruit: Recruit) -> Iterator[str]:
    if recruit.weapon_name:
        yield recruit.weapon_name
    if recruit.kills:
        yield f"kills: {recruit.kills}"
    if recruit.fate != "fighting":
        yield recruit.fate
    if recruit.loot:
        yield "with loot"
    if recruit.portrait:
        yield "portrait"


def _figure_lines(side: Side) -> list[str]:
    width = max(len(recruit.name) for recruit in side.recruits)
    lines = []
    for recruit in side.recruits:
        line = f"  {recruit.name:{width}}  {recruit.kit}"
        notes = ", ".join(_notes(recruit))
        lines.append(f"{line}  ({notes})" if notes else line)
        lines += [f"  {'':{width}}  {mode}: {kit}" for mode, kit in recruit.kits.items()]
    return lines


def _warband(path: Path) -> Findings:
    found = open_warband(path)
    side = found.side
    heading = f"A warband for {rule_set(found.rules).title}: {side.name}"
    facts = {"kind": "warband", "figures": _figures(side)}
    names = [side.name, *(it.name + it.weapon_name for it in side.recruits)]
    warnings = found.warnings + _font_warnings(path, names)
    return Findings(facts, [heading, *_figure_lines(side)], warnings)


def _scenario(path: Path) -> Findings:
    found = open_scenario(path)
    try:
        battle = check_setup(found.setup)
    except BadInput as bad:
        raise bad.within(path) from None
    setup, sides = found.setup, []
    switches = "".join(f", {name}={value}" for name, value in setup.switches.items())
    lines = [
        f"A scenario for {rule_set(setup.rules).title}: {setup.title}",
        f"On {setup.board.name}, for at most {setup.round_limit} rounds{switches}",
    ]
    for number, side in enumerate(setup.sides):
        ways = (f"{way.label} ({way.needed})" for way in victory.progress(battle, number))
        lines += [f"{side.name}. To win: {', or '.join(ways)}", *_figure_lines(side)]
        sides.append({"name": side.name, "wins": side.goals, "figures": _figures(side)})
    facts = {
        "kind": "scenario",
        "title": setup.title,
        "rules": setup.rules,
        "size": [setup.board.width / INCH, setup.board.height / INCH],
        "round_limit": setup.round_limit,
        "switches": battle.setup.switches,
        "sides": sides,
    }
    return Findings(facts, lines, found.warnings + _font_warnings(path, words_in(setup)))


def _save(path: Path) -> Findings:
    try:
        saved = saves.read(path)
    except BadInput:
        if path.suffix.lower() == saves.SUFFIX:
            raise
        raise BadInput(
            f"{path}: not a map (.tmx, .tmj), warband (.toml, .csv, .xlsx, .ods), "
            f"scenario (.toml) or saved game ({saves.SUFFIX})"
        ) from None
    battle = saved.record.latest()
    names = [side.name for side in battle.setup.sides]
    state = "unfinished"
    if battle.result:
        state = "drawn" if battle.result.winner is None else f"won by {names[battle.result.winner]}"
    lines = [
        f"A saved game of {rule_set(battle.setup.rules).title}: {battle.setup.title}",
        f"{' against '.join(names)}, round {battle.round}, {state}, seed {saved.record.seed}",
    ]
    return Findings(saved.report(), lines)


def _feud(path: Path) -> Findings:
    from game.campaign import Feud, simulation, title_of

    kept = feuds.read(path, Feud)
    feud, records, _ = kept.feud, kept.records(), kept.battle()
    names = [house.name for house in feud.houses]
    state = "finished" if feud.over else f"at battle {feud.number}"
    fame = " to ".join(str(house.fame) for house in feud.houses)
    lines = [
        f"A feud under {rule_set(feud.rules).title}: {title_of(feud)}",
        f"{' against '.join(names)}, {state}, Fame {fame}, seed {feud.seed}",
    ]
    facts: dict[str, Any] = {
        "kind": "feud",
        "rules": feud.rules,
        "houses": names,
        "players": feud.players,
    }
    facts |= {"finished": feud.over, "records": len(list(filter(None, records)))}
    return Findings(facts | simulation.report(feud), lines)


_CHECKS: dict[library.Kind | None, Callable[[Path], Findings]] = {
    "map": _map,
    "warband": _warband,
    "scenario": _scenario,
    None: _save,
}


def _locate(name: str) -> Path:
    """A path, or else the name of a shipped file or one of the player's."""
    path = Path(name)
    if path.suffix or len(path.parts) != 1 or library.is_file(path):
        return path
    known = {
        key: file for kind in library.KINDS[::-1] for key, file in library.available(kind).items()
    }
    if name not in known:
        folder = os.path.isdir(path)  # noqa: PTH112
        raise BadInput(f"{name}: that is a folder" if folder else unknown("file", name, known))
    return known[name]


@click.command()
@click.argument("file")
@json_flag
def check(file: str, as_json: bool) -> None:
    """Tell what a map, warband, scenario, saved game or feud holds, or what is wrong with it."""
    path = _locate(file)
    is_feud = path.suffix.lower() == feuds.SUFFIX
    findings = _feud(path) if is_feud else _CHECKS[library.kind_of(path)](path)
    for warning in findings.warnings:
        click.echo(f"erik: warning: {warning}", err=True)
    if as_json:
        print_json(findings.facts | ({"warnings": findings.warnings} if findings.warnings else {}))
    else:
        click.echo("\n".join(findings.lines))
