"""The commands and buttons of a table."""

from functools import partial

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.languages import N_, NC_
from bot.players.levels import Level
from bot.routing.boundary import serve
from bot.routing.feature import Feature
from bot.routing.presses import Press, Route
from bot.routing.start_options import (
    HANDS_HELP,
    PRESET_CHOICES,
    RULES_HELP,
    TURN_TIME_HELP,
    StartOptions,
)
from bot.routing.turn_times import read_turn_time, turn_times
from bot.screens.ids import Action
from bot.tables.refusals import Refused, Why
from bot.transport.request import Request
from cogs.play import challenge, commands, hand, opening, rematch, review, rules, table

ROUTES = [
    # On the table
    Route(Action.JOIN, table.join),
    Route(Action.JOIN, table.come_back, "back"),
    Route(Action.LEAVE, table.leave),
    Route(Action.START, table.start),
    Route(Action.START, table.play_computer, "computer"),
    Route(Action.ADD_COMPUTER, table.add_computer),
    Route(Action.MY_HAND, table.my_hand),
    Route(Action.CATCH, table.catch, is_move=True),
    Route(Action.NEXT_HAND, table.next_hand, is_move=True),
    Route(Action.VOTE, table.vote, "{agrees}"),
    Route(Action.DETAILS, review.details),
    Route(Action.RULES, rules.turn_to),
    Route(Action.REMATCH, rematch.in_this_channel),
    # On the offer of a new table in a thread
    Route(Action.NEW_TABLE, opening.copy_in_thread),
    Route(Action.NEW_TABLE, rematch.in_thread, rematch.DETAIL),
    Route(Action.NEW_TABLE, challenge.in_thread, challenge.DETAIL),
    Route(Action.NEW_TABLE, opening.start_in_thread, "{options}"),
    # On the question whether to leave for good
    Route(Action.LEAVE, commands.leave_for_good, "for-good"),
    Route(Action.LEAVE, commands.stay, "stay"),
    # On a mention
    Route(Action.MENTIONED, hand.from_mention),
    # On a hand
    Route(Action.PLAY, hand.play_cards, "{cards} {suit}", is_move=True),
    Route(Action.PLAY, hand.play_cards, "{cards}", is_move=True),
    Route(Action.PICK_SUIT, hand.pick_suit, "{cards}", is_move=True),
    Route(Action.SEVERAL, hand.pick_several, is_move=True),
    Route(Action.SEVERAL, hand.pick_several, "{group} {cards}", is_move=True),
    Route(Action.SEVERAL, hand.pick_several, "{group}", is_move=True),
    Route(Action.DRAW, hand.draw, is_move=True),
    Route(Action.PASS, hand.pass_, is_move=True),
    Route(Action.CALL, hand.call, is_move=True),
    Route(Action.HINT, hand.give_hint),
    Route(Action.REFRESH, hand.refresh),
    Route(Action.SIT, hand.sit),
    Route(Action.CLAIM, hand.claim_win),
    Route(Action.AUTO_PLAY, hand.switch_auto_play, "{on}"),
    Route(Action.REVIEW, review.review),
    # On a hand before the deal, and on the rules
    Route(Action.WORDS, commands.switch_card_words, "{in_words}"),
]


# When one of these is refused on a hand, the reason is shown on that hand.
ON_A_HAND = {
    *(Action.PLAY, Action.PICK_SUIT, Action.SEVERAL, Action.DRAW, Action.PASS, Action.CALL),
    *(Action.HINT, Action.SIT, Action.CLAIM, Action.REFRESH, Action.NEXT_HAND, Action.VOTE),
    Action.AUTO_PLAY,
}


class PlayCog(Feature):
    routes = ROUTES

    async def cog_load(self) -> None:
        await super().cog_load()
        # NOTE: A verb, in the menu on a person. At most 32 letters.
        on_a_person = app_commands.ContextMenu(name=N_("Challenge"), callback=self.challenge)
        self.services.api.client.tree.add_command(on_a_person)

    async def challenge(self, interaction: Interaction, rival: discord.User) -> None:
        await serve(self.services, interaction, partial(challenge.in_this_channel, rival=rival))

    @app_commands.command(description=N_("Open a table in this channel"))
    # NOTE: An option's name: lower case, with no spaces, and at most 32 letters.
    @app_commands.rename(
        rules=NC_("option", "rules"),
        target=NC_("option", "target"),
        computers=NC_("option", "computers"),
        level=NC_("option", "level"),
        turn_time=NC_("option", "turn-time"),
        hands=NC_("option", "hands"),
        rated=NC_("option", "rated"),
    )
    @app_commands.describe(
        rules=RULES_HELP,
        target=N_("Points to win, up to 5,000; 0 plays one hand"),
        computers=N_("How many computer players, up to 6"),
        level=N_("How well the computers play"),
        turn_time=TURN_TIME_HELP,
        hands=HANDS_HELP,
        rated=N_("Whether the result counts for the leaderboard"),
    )
    @app_commands.choices(
        rules=PRESET_CHOICES, level=[Choice(name=level.value, value=level.value) for level in Level]
    )
    async def start(
        self,
        interaction: Interaction,
        rules: str | None = None,
        target: int | None = None,
        computers: int | None = None,
        level: str | None = None,
        turn_time: str | None = None,
        hands: int | None = None,
        rated: bool | None = None,
    ) -> None:
        options = StartOptions(
            rules=rules,
            level=level,
            target=target,
            hands=hands,
            turn_seconds=read_turn_time(turn_time, interaction.locale.value),
            computers=computers,
            rated=rated,
        )
        await serve(self.services, interaction, partial(opening.start, options=options))

    @app_commands.command(description=N_("Show your cards"))
    @app_commands.rename(words=NC_("option", "words"))
    @app_commands.describe(words=N_("Write cards in words from now on, for a screen reader"))
    async def hand(self, interaction: Interaction, words: bool | None = None) -> None:
        if words is None:
            await serve(self.services, interaction, commands.hand)
        else:
            await serve(
                self.services, interaction, partial(commands.choose_card_words, in_words=words)
            )

    @app_commands.command(description=N_("Bring the table to the bottom of the channel"))
    async def table(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, commands.repost)

    @app_commands.command(description=N_("Leave the game; a computer plays your cards"))
    async def leave(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, commands.leave)

    @app_commands.command(description=N_("Remove a player from the game (host or moderator)"))
    @app_commands.rename(member=NC_("option", "member"))
    @app_commands.describe(member=N_("Who to remove"))
    async def kick(self, interaction: Interaction, member: discord.User) -> None:
        kick = partial(commands.kick, user_id=member.id, name=member.display_name)
        await serve(self.services, interaction, kick)

    @app_commands.command(description=N_("End the game early (host or moderator)"))
    async def stop(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, commands.stop)

    @app_commands.command(description=N_("How to play"))
    async def rules(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, rules.show)

    @start.autocomplete("turn_time")
    async def suggest_turn_times(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return turn_times(typed, interaction.locale.value)

    async def show_refusal(self, request: Request, press: Press, refused: Refused) -> bool:
        # The public table has some of the same buttons as a hand.
        if press.action in ON_A_HAND and request.on_private:
            await hand.show_refusal(self.services, request, press, refused)
            return True
        may_be_outdated = (
            press.action == Action.MENTIONED or not request.channel.place.channel_calls
        )
        if refused.why is Why.GAME_OVER and may_be_outdated:
            await table.show_how_it_ended(self.services, request, press)
            return True
        return False
