"""Making SimCord use a language as Discord would. By itself it knows only English."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Any
from unittest.mock import patch

import simcord
from discord import AppCommandOptionType
from simcord import interactions

from bot.languages import language_for

Payload = dict[str, Any]


class DemoLanguage:
    """The one language of everyone in the demo."""

    def __init__(self, language: str) -> None:
        self._language = language
        self.locale = language.replace("_", "-")
        self._english_names: dict[str, str] = {}  # of the commands' options, by translated name

    def in_interactions(self) -> AbstractContextManager[object]:
        """Within the block, interactions carry this locale and name their options in English."""
        as_simcord_sends = interactions.base_payload

        def base_payload(*args: Any, **kwargs: Any) -> tuple[object, Payload]:  # noqa: ANN401
            record, payload = as_simcord_sends(*args, **kwargs)
            for option in _options_in(payload["data"]):
                option["name"] = self._english_names.get(option["name"], option["name"])
            return record, {**payload, "locale": self.locale, "guild_locale": self.locale}

        return patch.object(interactions, "base_payload", base_payload)

    def translate_commands(self, env: simcord.Env) -> None:
        """Have the page list the commands with the translations that the bot registered."""
        for command in env.backend.commands[None].values():
            for part in (command, *command.get("options", ())):
                self._translate(part, "description")
            for option in _options_in(command):
                english_name = option["name"]
                self._translate(option, "name")
                self._translate(option, "description")
                self._english_names[option["name"]] = english_name
                for choice in option.get("choices", ()):
                    self._translate(choice, "name")

    def _translate(self, part: Payload, field: str) -> None:
        translations = part.get(f"{field}_localizations") or {}
        for locale, words in translations.items():
            if language_for(locale) == self._language:
                part[field] = words


def _options_in(command: Payload) -> Iterator[Payload]:
    """The options of a command's subcommands, as it is registered or as someone sent it."""
    for subcommand in command.get("options", ()):
        if subcommand["type"] == AppCommandOptionType.subcommand.value:
            yield from subcommand.get("options", ())
