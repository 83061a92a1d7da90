"""The commands' descriptions, option names and choices, in each of Discord's locales."""

import re

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Place

from bot.languages import ENGLISH, catalogue, language_for

# The command and its subcommands keep their English names, so that help carries between people.
_ALLOWED = {
    Place.group_description: re.compile(r".{1,100}"),
    Place.command_description: re.compile(r".{1,100}"),
    Place.parameter_description: re.compile(r".{1,100}"),
    Place.choice_name: re.compile(r".{1,100}"),
    Place.parameter_name: re.compile(r"[-\w]{1,32}"),
}


class CommandTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        """A line that Discord would refuse stays in English, or it would fail the whole sync."""
        language, allowed = language_for(locale.value), _ALLOWED.get(context.location)
        if language == ENGLISH or not allowed:
            return None
        words = catalogue(language).gettext(string.message)
        if context.location is Place.parameter_name:
            words = catalogue(language).pgettext("option", string.message).lower()
        return words if allowed.fullmatch(words) else None
