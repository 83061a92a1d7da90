"""Turning a request down."""

from enum import Enum

from bot.languages import N_


class Why(Enum):
    """The reasons that tables give, or that several cogs share. Each value is its explanation."""

    NOT_IN_A_SERVER = N_(
        "Tournaments, threads and settings need a server. [Add me to one]({link})."
    )
    UNKNOWN_BUTTON = N_("I don't know that button. Try `/eights table` or `/eights hand`.")
    UNKNOWN_COMMAND = N_("I didn't understand that. Type `/eights` and pick from the list.")
    TOO_FAST = N_("That's a lot at once. Please give it a few seconds.")
    NO_BOT_USER = N_(
        "This server has my commands but not my bot user, which a game needs. "
        "Ask an admin to add me with [this invite link]({link})."
    )
    MISSING_PERMISSIONS = N_("I need {missing} here to run a game. Ask an admin to allow it.")
    NO_THREADS_HERE = N_("I can't make threads here. Try an ordinary text channel.")
    # NOTE: {when} is a countdown, such as "in 5 minutes".
    TOO_MANY_THREADS = N_("You've opened several threads just now. You can open another {when}.")
    SERVER_FULL_OF_THREADS = N_(
        "This server has as many active threads as Discord allows. Ask a moderator to close some."
    )
    THREAD_NAME_BLOCKED = N_(
        "This server's AutoMod blocked the thread's name, which has yours in it. "
        "Ask a moderator, or let a friend open the table."
    )
    THREAD_UNDER_WAY = N_("I'm still making your last thread. I'll mention you in it.")
    THREAD_LOCKED = N_(
        "This thread is locked, so nobody could press a button. Unlock it, or play somewhere else."
    )
    THREAD_NOT_JOINED = N_("I'm not in this private thread. Mention me here to add me first.")
    MANAGERS_ONLY = N_("Only someone with **Manage Server** can change the settings.")
    NO_TABLE = N_("There's no game in this channel. Open one with `/eights start`.")
    TABLE_EXISTS = N_("This channel already has a table. `/eights table` brings it down here.")
    GAME_OVER = N_("That game is over. `/eights start` opens a new one.")
    TURN_TIME_OUT_OF_RANGE = N_("A turn can last from 30 seconds to 24 hours.")
    NOT_A_TIME = N_("That isn't a time. Try 90, 10 min or 2h.")
    COMPUTERS_OUT_OF_RANGE = N_("A table has room for 0 to 6 computers.")
    TARGET_AND_HANDS = N_("Give a target or a number of hands, not both.")
    ROLE_TAKEN = N_("Some of those cards already have a role. Change it in **Special cards**.")
    NOT_IN_THE_DECK = N_("Those cards are not in the 32-card deck.")
    NOTHING_TO_CANCEL = N_(
        "A card cancels only a penalty of its own rank, so another suit of that rank must give one."
    )
    ALREADY_DEALT = N_("The cards are dealt, so that can't change now.")
    ALREADY_SEATED = N_("You're already in. `/eights hand` shows your cards.")
    ALREADY_QUEUED = N_("You're in from the next hand.")
    TABLE_FULL = N_("The table is full: it seats {players}.")
    LAST_HAND = N_("This is the match's last hand, so there's none to join.")
    FIXED_SEATS = N_("This table is only for the players drawn for it.")
    NOT_INVITED = N_("This table is only for those whom the host invited.")
    TOO_MANY_INVITED = N_("A table can have at most {most} invitations.")
    HOSTING_TOO_MANY = N_(
        "You already host {most} tables in this server. Finish, stop or leave one first."
    )
    NOT_SEATED = N_("You're not in this game.")
    KICKED = N_("You were removed from this game.")
    WITHDRAWN = N_("You left this game for good.")
    STAND_IN_PLAYING = N_("A computer is playing for you. Press **I'm back** first.")
    HOST_ONLY = N_("Only the host can do that.")
    HOST_OR_MODERATOR = N_("Only the host or a moderator can do that.")
    TOO_FEW_PLAYERS = N_("It takes two. Wait for a friend, or press **Add computer**.")
    TERMS_JUST_CHANGED = N_(
        "The options have just changed. Give the others {seconds} seconds to see that, "
        "then press **Start**."
    )
    NO_LONGER_ALONE = N_("You're no longer alone at the table. Press **Start** to deal.")
    NO_COMPUTER = N_("That computer has already gone.")
    NOT_AT_TABLE = N_("They're not in this game.")
    NOT_AWAY = N_("Once cards are dealt, the host can only kick a player who is away.")
    KICKING_ONESELF = N_("You can't kick yourself. Use `/eights leave`.")
    EXCUSED = N_("Everyone was away, so they keep their seat until they're back.")
    OWN_MATCH = N_("You can't moderate your own match. Ask the host or another moderator.")
    WALKED_OUT = N_(
        "Someone has walked out, so this match will be scored. Play on, claim the win or leave."
    )
    PLAYED_TO_THE_END = N_(
        "This match can't be stopped, and nobody can be kicked. `/eights leave` gives it up."
    )
    NOTHING_TO_CLAIM = N_("There's no win to claim now. Play on.")
    NO_VOTE = N_("Nobody is asking to stop now.")
    OUTDATED = N_("The game had already moved on, so that press did nothing.")
    REVIEW_UNDER_WAY = N_("I'm still working on your last review.")
    NAME_NEEDED = N_("Give it a name that can be seen, of at most {most} characters.")


class Refused(Exception):
    """A request was turned down, and nothing changed. `details` fill in the explanation.

    `why` is a `Why`, one of the engine's faults or clashes, or one of a cog's own reasons.
    """

    def __init__(self, why: Enum, **details: object) -> None:
        super().__init__(why.name)
        self.why = why
        self.details = details
