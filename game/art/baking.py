"""Bakes an order into bytes. `serve` is the main loop of the worker process."""

import io
import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable
from importlib import import_module
from queue import SimpleQueue
from typing import BinaryIO

from PIL import Image

from game.art.requests import Kind, Request
from game.art.sculpt import Picture
from game.art.store import seal

# Each kind is painted by the function of the same name, imported when it is first needed.
PAINTERS: dict[Kind, str] = {
    "tile": "game.art.board",
    "die": "game.art.dice",
    "figure": "game.art.figures",
    "showpiece": "game.art.figures",
    "prop": "game.art.figures",
    "portrait": "game.art.figures",
    "body": "game.art.figures",
    "icon": "game.art.figures",
    "shield": "game.art.figures",
}


def bake(order: Request) -> bytes:
    """Finished art in its stored form."""
    painter: Callable[..., Picture] = getattr(import_module(PAINTERS[order.kind]), order.kind)
    picture = painter(*order.subject, order.size)
    webp = io.BytesIO()
    Image.fromarray(picture.pixels).save(webp, "WEBP", quality=92, method=2)
    return seal(webp.getvalue(), picture.origin)


def serve() -> None:
    """Answer each pickled order on standard input with its art, or with what went wrong."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print must not spoil an answer
    if sys.platform != "win32":
        os.nice(10)
    orders: SimpleQueue[Request] = SimpleQueue()
    threading.Thread(target=_listen, args=(sys.stdin.buffer, orders), daemon=True).start()
    while True:
        answer: bytes | str
        try:
            answer = bake(orders.get())
        except Exception:
            answer = traceback.format_exc()
        try:
            pickle.dump(answer, answers)
            answers.flush()
        except OSError:
            os._exit(0)


def _listen(source: BinaryIO, orders: SimpleQueue[Request]) -> None:
    """The pipe closes however the game ends, and the worker goes with it, even in mid-bake."""
    try:
        while True:
            orders.put(pickle.load(source))
    finally:
        os._exit(0)
