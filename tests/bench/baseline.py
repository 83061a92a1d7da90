"""The least discord.py program that makes a move's three calls. It has no rules and no storage."""

import os

import discord
from discord import ui

from bot.screens.ids import HAND_ID

BUTTONS = int(os.environ.get("HAND_BUTTONS", "0"))
CARDS = [f"{n % 8 + 2}{'♠♥♦♣'[n // 8]}" for n in range(BUTTONS)]
client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
tables = {}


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
        await answer.edit_message(view=hand(False))
        table.turn = (table.turn + 1) % len(table.hands)
        await table.interaction.edit_original_response(view=table.public())
        await table.light()


def main():
    client.run(os.environ["DISCORD_TOKEN"])
