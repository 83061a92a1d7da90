"""Translating the commands' descriptions, option names and choices into Discord's locales."""

import re

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.languages import ENGLISH, catalogue, language_for

# What is translated, and what Discord accepts there. The command and its subcommands keep their
# English names, so that people with different languages can tell each other what to type.
_ALLOWED = {
    Location.group_description: re.compile(r".{1,100}"),
    Location.command_description: re.compile(r".{1,100}"),
    Location.parameter_description: re.compile(r".{1,100}"),
    Location.choice_name: re.compile(r".{1,100}"),
    Location.parameter_name: re.compile(r"[-\w]{1,32}"),
}


class CommandTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        """Return a translation, or None to keep the English.

        One that Discord would refuse is left out, as it would stop every command being registered.
        """
        language = language_for(locale.value)
        allowed = _ALLOWED.get(context.location)
        if isinstance(context.data, app_commands.ContextMenu):
            allowed = re.compile(r".{1,32}")  # its name is picked from a menu, and never typed
        if language == ENGLISH or not allowed:
            return None
        words = catalogue(language).gettext(string.message)
        if context.location is Location.parameter_name:
            words = catalogue(language).pgettext("option", string.message).lower()
        if not allowed.fullmatch(words):
            return None
        return words
