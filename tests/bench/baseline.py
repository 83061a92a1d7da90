"""The least discord.py program that makes a move's three calls. It has no rules.

With SAVE_MOVES set it also commits each move before it answers, as a bot that loses nothing must.
It runs on the same event loop as the bot does.
"""

import os
from contextlib import AsyncExitStack

import aiosqlite
import discord
import uvloop
from discord import ui

from bot.screens.ids import HAND_ID

BUTTONS = int(os.environ.get("HAND_BUTTONS", "0"))
CARDS = [f"{n % 8 + 2}{'♠♥♦♣'[n // 8]}" for n in range(BUTTONS)]
client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
tables = {}
db = None


def screen(words, *labels, action="table", lit=True, panel_id=None):
    buttons = [
        ui.Button(label=label, custom_id=f"c8:0:0:{action}:{label}", disabled=not lit)
        for label in labels
    ]
    rows = (ui.ActionRow(*buttons[n : n + 5]) for n in range(0, len(buttons), 5))
    panel = ui.Container(ui.TextDisplay(words), *rows, id=panel_id)
    view = ui.LayoutView(timeout=None).add_item(panel)
    view.stop()
    return view


def hand(lit):
    return screen("Your cards", *CARDS, action="play", lit=lit, panel_id=HAND_ID)


class Table:
    def __init__(self, interaction):
        self.interaction, self.hands, self.turn = interaction, {}, 0

    def lobby(self, *newcomers):
        names = " ".join(f"P{user}" for user in [*self.hands, *newcomers])
        return screen(names, "Join", "Start", "Options")

    def public(self):
        return screen(f"▶️ P{list(self.hands)[self.turn]}", "My hand", "Rules")

    async def seat(self, interaction):
        self.hands[interaction.user.id] = None
        message = await interaction.followup.send(view=hand(False), ephemeral=True)
        self.hands[interaction.user.id] = message.edit

    async def light(self):
        await list(self.hands.values())[self.turn](view=hand(True))


@client.event
async def on_interaction(interaction):
    table, answer = tables.get(interaction.channel_id), interaction.response
    if not table:
        table = tables[interaction.channel_id] = Table(interaction)
        await answer.send_message(view=table.lobby(interaction.user.id))
        await table.seat(interaction)
    elif interaction.user.id not in table.hands:
        await answer.edit_message(view=table.lobby(interaction.user.id))
        await table.seat(interaction)
    elif not interaction.message.flags.ephemeral:
        await answer.edit_message(view=table.public())
        await table.light()
    else:
        if db:
            move = interaction.channel_id, interaction.data["custom_id"]
            await db.execute_fetchall("INSERT INTO moves VALUES (?, ?)", move)
        await answer.edit_message(view=hand(False))
        table.turn = (table.turn + 1) % len(table.hands)
        await table.interaction.edit_original_response(view=table.public())
        await table.light()


async def serve():
    global db
    async with client, AsyncExitStack() as stack:
        if "SAVE_MOVES" in os.environ:
            db = await stack.enter_async_context(
                aiosqlite.connect("crazy-eights.db", isolation_level=None)
            )
            await db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                " CREATE TABLE moves (channel_id, move)"
            )
        await client.start(os.environ["DISCORD_TOKEN"])


def main():
    discord.utils.setup_logging()
    uvloop.run(serve())
