"""This cog's own reasons for turning a request down. Each value is its explanation."""

from enum import Enum

from bot.languages import N_


class TournamentWhy(Enum):
    TOURNAMENT_EXISTS = N_("This channel already has a tournament: {link}. Try another channel.")
    TOO_MANY_TOURNAMENTS = N_(
        "A server can have {most} tournaments at once. One of these must end first: {links}"
    )
    NOT_AN_ORGANISER = N_("Only {role} and managers can organise tournaments here.")
    TABLE_SIZE_OUT_OF_RANGE = N_("A tournament's tables seat from 2 to 6.")
    START_OUT_OF_RANGE = N_("A tournament can start in 1 to 10,080 minutes, which is a week.")
    ROUNDS_NEED_SWISS = N_("Only a Swiss has a number of rounds. Choose the format **Swiss** too.")
    ROUNDS_OUT_OF_RANGE = N_("A Swiss has from 2 to 7 rounds.")
    UNKNOWN_DAY = N_("I don't know that day. Give a weekday, a date, today or tomorrow.")
    UNKNOWN_TIME = N_("I don't know that time. Write it like 20:00 or 8pm.")
    DAY_NEEDS_TIME = N_("Give a time with the day, such as 20:00 or 8pm.")
    TWO_STARTS = N_("Give a time of day or the minutes until it starts, not both.")
    TIME_HAS_PASSED = N_("That time has already passed in the tournament's time zone.")
    ZONE_NEEDED = N_(
        "I don't know this server's time zone yet. Send that again with your city or country "
        "under `time-zone`, and I'll remember it."
    )
    UNKNOWN_ZONE = N_("I don't know that place. Try your country, or an offset such as UTC+8.")
    UNCERTAIN_ZONE = N_("Which time zone is that? Pick one of the suggestions, such as {cities}.")
    TOO_FAR_AHEAD = N_("A start can be at most four weeks ahead.")
    MORNING_OR_EVENING = N_("That could be morning or evening. Write {morning} or {evening}.")
    TOURNAMENT_OVER = N_("That tournament is over. `/eights tournament` opens a new one.")
    ORGANISER_ONLY = N_("Only the organiser or a moderator can do that.")
    OUTSIDE_MODERATOR_ONLY = N_("Once it has started, only a moderator who isn't in it can.")
    SIGN_UP_CLOSED = N_("That tournament has already started.")
    ALREADY_ENTERED = N_("You're already in this tournament.")
    ALREADY_A_REGULAR = N_("You're already in every week. **Leave** ends that.")
    NOT_ON_THE_SHEET = N_("That person is not on the sign-up.")
    NOT_ENTERED = N_("You're not in this tournament.")
    FIELD_FULL = N_("The tournament is full: it takes {most}.")
    FIELD_TOO_SMALL = N_("A tournament needs at least {least} players.")
    REMOVED_FROM_TOURNAMENT = N_(
        "You were removed from this tournament, so you can't join it again."
    )
    LEFT_TOURNAMENT = N_("You left this tournament for good.")
    ROLE_GONE = N_("That role has been deleted. A manager can pick another in the settings.")
    ROLE_IS_EVERYONE = N_("That role is everyone. Pick one that only some people have.")
    BOT_CANNOT_MANAGE_ROLE = N_(
        "I need **Manage Roles**, and my own role above the champion's. An admin can arrange that."
    )
    SERVER_NEEDS_TWO_FACTOR = N_(
        "This server requires 2FA to manage roles. Whoever runs me must turn it on for their "
        "Discord account."
    )
    TOO_MANY_ROLES = N_("This server has no room for another role.")
