"""`/eights daily`, its buttons, and what it adds to other pages."""

from aiosqlite import Connection
from discord import Interaction, app_commands

from bot.languages import N_
from bot.routing.boundary import serve
from bot.routing.feature import Feature, Services
from bot.routing.presses import Route
from bot.screens.layout import Component
from bot.store.servers import Server
from bot.transport.request import Request
from cogs.daily import handlers
from cogs.daily.days import day_of
from cogs.daily.handlers import DailyServices
from cogs.daily.posts import DailyPosts
from cogs.daily.registry import DailyRegistry
from cogs.daily.screens import DailyAction
from cogs.daily.screens.boards import entry_button, player_label, streak_line
from cogs.daily.store import boards, games, posts, streaks

ROUTES = [
    Route(DailyAction.DAILY, handlers.resume, "open"),
    Route(DailyAction.DAILY, handlers.open_today, "today"),
    Route(DailyAction.DAILY, handlers.play_card, "play {card} {suit}"),
    Route(DailyAction.DAILY, handlers.play_card, "play {card}"),
    Route(DailyAction.DAILY, handlers.pick_suit, "pick-suit {card}"),
    Route(DailyAction.DAILY, handlers.draw, "draw"),
    Route(DailyAction.DAILY, handlers.give_up, "give-up"),
    Route(DailyAction.DAILY, handlers.try_again, "again"),
    Route(DailyAction.DAILY, handlers.show_rules, "rules"),
    Route(DailyAction.DAILY, handlers.refresh, "refresh"),
    Route(DailyAction.DAILY, handlers.share, "share"),
    Route(DailyAction.DAILY, handlers.review, "review"),
    Route(DailyAction.DAILY, handlers.show_best_line, "best"),
    Route(DailyAction.DAILY, handlers.show_best_line, "expert{_}"),  # as 1.2.0 posted it
    Route(DailyAction.DAILY, handlers.remind, "remind {wanted}"),
    Route(DailyAction.DAILY, handlers.show_today, "board"),
    Route(DailyAction.DAILY, handlers.show_week, "week"),
    Route(DailyAction.DAILY, handlers.show_settings, "settings"),
    Route(DailyAction.DAILY, handlers.choose_channel, "channel", all_picked="channel_ids"),
]


class DailyCog(Feature):
    routes = ROUTES
    services: DailyServices

    def __init__(self, services: Services) -> None:
        daily = DailyRegistry(services.tables.context)
        daily_posts = DailyPosts(services.publishing, services.api.outages)
        super().__init__(DailyServices(**vars(services), daily=daily, daily_posts=daily_posts))

    @app_commands.command(description=N_("Play today's deal: the same cards for everyone"))
    async def daily(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, handlers.command)

    async def restore(self) -> None:
        await self.services.daily.dealer.restore()
        self.services.tasks.start(self.services.daily_posts.start())

    async def erase_person(self, sql: Connection, user_id: int, anonymous_id: int) -> None:
        await games.forget_person(sql, user_id)
        await posts.forget_person(sql, user_id)

    async def prune(self, before: float) -> None:
        await games.prune(self.services.db, day_of(before), self.services.daily.first_open_day)

    def settings_buttons(self, server: Server) -> list[Component]:
        return [entry_button("settings")]

    def board_buttons(self, request: Request) -> list[Component]:
        return [entry_button("board")]

    async def people_on_boards(self, guild_id: int) -> dict[int, str]:
        names = await boards.names(self.services.db, guild_id)
        return {user_id: player_label(name) for user_id, name in names.items()}

    async def stats_lines(self, guild_id: int, user_id: int) -> list[str]:
        db, today = self.services.db, await self.services.daily.today(guild_id)
        if not await streaks.may_be_shown(db, guild_id, user_id):
            return []
        streak = await streaks.streak(db, user_id, today.day, today.now, today.zone)
        return [streak_line(streak)] if streak.best else []
