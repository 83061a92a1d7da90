"""`/eights settings`, and the buttons and menus that change terms."""

from discord import Interaction, app_commands

from bot.languages import N_
from bot.routing import server_settings
from bot.routing.boundary import serve
from bot.routing.feature import Feature
from bot.routing.presses import Route
from bot.screens.ids import Action
from bot.screens.layout import Component
from bot.store.servers import Server
from bot.transport.request import Request
from cogs.options.handlers import lobby, rule_sets, settings, terms_menus
from cogs.options.rule_names import correct_stored_names
from cogs.options.screens import OptionsAction
from cogs.options.screens.options import AS_EDITED
from cogs.options.screens.settings import AUTOMATIC, server_menus


def _terms_routes(action: Action) -> list[Route]:
    """The menus that change terms. A host's options and a manager's settings both have them."""
    return [
        Route(action, terms_menus.show_first_page, "back"),
        Route(action, terms_menus.show_first_page, "preset", picked=AS_EDITED),
        Route(action, terms_menus.choose_saved_rules, "preset", picked="saved {rule_set_id}"),
        Route(action, terms_menus.choose_preset, "preset", picked="{preset}"),
        Route(action, terms_menus.choose_hands, "target", picked="hands {hands}"),
        Route(action, terms_menus.choose_target, "target", picked="{target}"),
        Route(action, terms_menus.choose_countdown, "countdown", picked="{start}"),
        Route(action, terms_menus.choose_turn_time, "turn", picked="{seconds}"),
        Route(action, terms_menus.show_second_page, "more"),
        Route(action, terms_menus.open_form, "form {form}"),
        Route(action, terms_menus.submit_form, "ticked {form} {were}", all_picked="ticked"),
        Route(action, terms_menus.show_cards, "cards"),
        Route(action, terms_menus.show_cards, "cards", picked="{rank}"),
        Route(action, terms_menus.show_cards, "suits {rank}", picked="{suits}"),
        Route(action, terms_menus.choose_role, "role {rank} {suits}", picked="{role}"),
        # Versions 1.0.0 and 1.1.0 posted other menus, which now only show today's page.
        Route(action, terms_menus.show_first_page_instead, "{menu}", all_picked="picked"),
    ]


ROUTES = [
    # On the host's options
    Route(Action.OPTIONS, lobby.show),
    Route(OptionsAction.COMPUTERS, lobby.add_computer, picked="add {level}"),
    Route(OptionsAction.COMPUTERS, lobby.remove_computer, picked="remove {name}"),
    Route(OptionsAction.INVITE, lobby.invite, all_picked="user_ids"),
    Route(OptionsAction.LOCK, lobby.lock),
    *_terms_routes(Action.AMEND),
    # On a manager's settings
    *_terms_routes(Action.DEFAULTS),
    Route(Action.SERVER, server_settings.show_more),
    Route(Action.SERVER, settings.choose_threads, "threads", picked="{threads}"),
    Route(Action.SERVER, settings.choose_language, "language", picked=AUTOMATIC),
    Route(Action.SERVER, settings.choose_language, "language", picked="{language}"),
    Route(OptionsAction.RULE_SETS, rule_sets.show_rule_sets),
    Route(OptionsAction.RULE_SETS, rule_sets.ask_for_name, "ask"),
    Route(OptionsAction.RULE_SETS, rule_sets.save_rule_set, "save", picked="{name}"),
    Route(OptionsAction.RULE_SETS, rule_sets.replace_rule_set, "replace {rule_set_id}"),
    Route(OptionsAction.RULE_SETS, rule_sets.ask_to_delete, "delete", picked="{rule_set_id}"),
    Route(OptionsAction.RULE_SETS, rule_sets.delete_rule_set, "delete {rule_set_id}"),
]


class OptionsCog(Feature):
    routes = ROUTES

    @app_commands.command(
        description=N_("This server's rules, language and season (Manage Server)")
    )
    async def settings(self, interaction: Interaction) -> None:
        await serve(self.services, interaction, settings.show)

    async def restore(self) -> None:
        await correct_stored_names(self.services.db)

    async def settings_menus(
        self, request: Request, server: Server, page: int
    ) -> list[Component | None]:
        return server_menus(server)
