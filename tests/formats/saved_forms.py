"""The snapshots that earlier versions saved, and a way to load them."""

import json
from pathlib import Path

from tests.formats.examples import CODECS

FOLDER = Path(__file__).parent


FORMAT_1 = json.loads((FOLDER / "every-field-1.json").read_text("utf-8"))


FORMAT_2 = json.loads((FOLDER / "2/snapshots.json").read_text("utf-8"))["examples"]


KINDS = {kind.__name__: kind for kind in CODECS}


def load(name, saved):
    return CODECS[KINDS[name]][1](json.dumps(saved))


def objects_in(saved):
    if isinstance(saved, dict):
        yield saved
    if isinstance(saved, dict | list):
        for inner in saved.values() if isinstance(saved, dict) else saved:
            yield from objects_in(inner)
