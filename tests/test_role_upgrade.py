"""Rules that 1.0.0 and 1.1.0 saved with `actions` and `stacking` load with the same roles."""

import json
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

from bot.engine.cards import Card
from bot.engine.roles import SKIP, Role
from bot.engine.rules import PRESETS, Preset, Rules
from bot.tables.snapshot import dump_terms, load_terms
from tests.formats.saved_forms import FORMAT_1, FORMAT_2, load, objects_in

# Each preset's rules, as 1.1.0 saved them.
SAVED = json.loads((Path(__file__).with_name("formats") / "presets-2.json").read_text("utf-8"))


def loaded_terms(rules):
    return load_terms(json.dumps({"format": 2, "state": {"rules": rules}}))


def rules_in(value):
    if isinstance(value, Rules):
        yield value
    elif is_dataclass(value):
        for field in fields(value):
            yield from rules_in(getattr(value, field.name))


@pytest.mark.parametrize("preset", Preset)
def test_a_saved_preset_is_still_that_preset_and_is_saved_again_in_one_form(preset):
    terms = loaded_terms(SAVED[preset])
    assert terms.rules == PRESETS[preset]
    assert {"actions", "stacking"}.isdisjoint(
        json.loads(dump_terms(terms))["state"].get("rules", ())
    )


@pytest.mark.parametrize(("name", "example"), [*FORMAT_1.items(), *FORMAT_2.items()])
def test_rules_are_upgraded_wherever_they_were_saved(name, example):
    saved = json.loads(json.dumps(example))
    for inner in list(objects_in(saved)):
        if "rules" in inner or "earlier_terms" in inner:
            inner.get("earlier_terms", inner)["rules"] = SAVED["Action"]
        if "terms" in inner:
            inner["terms"]["rules"] = SAVED["Action"]
    assert set(rules_in(load(name, saved))) == {PRESETS[Preset.ACTION]}


def test_an_action_replaces_a_saved_role_but_a_wild_card_stays_wild():
    specials = [
        {"rank": "J", "role": {"draws": 3}},
        {"rank": "J", "role": {"wild": True}, "suits": ["♥"]},
    ]
    roles = loaded_terms({"actions": ["jacks"], "specials": specials}).rules.roles()
    assert (roles[Card("J♠")], roles[Card("J♥")]) == (SKIP, Role(wild=True, skips=True))
