"""The short private explanation for each refusal and mishap."""

from enum import Enum

from bot.engine.limits import Clash
from bot.engine.moves import Fault
from bot.languages import N_, _
from bot.screens.tournaments.refusals import TOURNAMENT_REFUSALS
from bot.tables.refusals import Refused, Why

NOT_SAVED = N_(
    "That was not saved, so the move was not made and nothing changed. Try again shortly."
)
RESTARTING = N_("I'm restarting, so that did nothing. Your game is safe: try again in a moment.")
NOT_SHOWN = N_("Discord would not take my answer. `/eights hand` shows where you stand.")
BROKEN = N_("Something went wrong on my side. Try again.")
DAMAGED = N_("My database has a fault, so nothing changed. Please tell whoever runs this bot.")

# NOTE: A permission, as Discord's own settings name it.
PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "connect": N_("Connect"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "create_public_threads": N_("Create Public Threads"),
}

WORDS: dict[Enum, str] = {
    **TOURNAMENT_REFUSALS,
    Why.NOT_IN_A_SERVER: N_(
        "Tournaments, threads and settings need a server. [Add me to one]({link})."
    ),
    Why.UNKNOWN_BUTTON: N_("I don't know that button. Try `/eights table` or `/eights hand`."),
    Why.UNKNOWN_COMMAND: N_("I didn't understand that. Type `/eights` and pick from the list."),
    Why.TOO_FAST: N_("That's a lot at once. Please give it a few seconds."),
    Why.NO_BOT_USER: N_(
        "This server has my commands but not my bot user, which a game needs. "
        "Ask an admin to add me with [this invite link]({link})."
    ),
    Why.MISSING_PERMISSIONS: N_("I need {missing} here to run a game. Ask an admin to allow it."),
    Why.NO_THREADS_HERE: N_("I can't make threads here. Try an ordinary text channel."),
    # NOTE: {when} is a countdown, such as "in 5 minutes".
    Why.TOO_MANY_THREADS: N_(
        "You've opened several threads just now. You can open another {when}."
    ),
    Why.SERVER_FULL_OF_THREADS: N_(
        "This server has as many active threads as Discord allows. Ask a moderator to close some."
    ),
    Why.THREAD_NAME_BLOCKED: N_(
        "This server's AutoMod blocked the thread's name, which has yours in it. "
        "Ask a moderator, or let a friend open the table."
    ),
    Why.THREAD_UNDER_WAY: N_("I'm still making your last thread. I'll mention you in it."),
    Why.THREAD_LOCKED: N_(
        "This thread is locked, so nobody could press a button. Unlock it, or play somewhere else."
    ),
    Why.THREAD_NOT_JOINED: N_("I'm not in this private thread. Mention me here to add me first."),
    Why.MANAGERS_ONLY: N_("Only someone with **Manage Server** can change the settings."),
    Why.SELF_TEST_UNDER_WAY: N_(
        "A self-test is already running here. Finish it, or try again in three minutes."
    ),
    Why.SELF_TEST_OVER: N_("That self-test is over. `/eights settings` can start another."),
    Why.NOTHING_TO_VOID: N_("That match doesn't count, so there's nothing to void."),
    Why.NO_TABLE: N_("There's no game in this channel. Open one with `/eights start`."),
    Why.TABLE_EXISTS: N_("This channel already has a table. `/eights table` brings it down here."),
    Why.GAME_OVER: N_("That game is over. `/eights start` opens a new one."),
    Why.TURN_TIME_OUT_OF_RANGE: N_("A turn can last from 30 seconds to 24 hours."),
    Why.COMPUTERS_OUT_OF_RANGE: N_("A table has room for 0 to 6 computers."),
    Why.TARGET_AND_HANDS: N_("Give a target or a number of hands, not both."),
    Why.ROLE_TAKEN: N_("Some of those cards already have a role. Change it in **Special cards**."),
    Why.NOT_IN_THE_DECK: N_("Those cards are not in the 32-card deck."),
    Why.NOTHING_TO_CANCEL: N_(
        "A card cancels only a penalty of its own rank, so another suit of that rank must give one."
    ),
    Why.ALREADY_DEALT: N_("The cards are dealt, so that can't change now."),
    Why.ALREADY_SEATED: N_("You're already in. `/eights hand` shows your cards."),
    Why.ALREADY_QUEUED: N_("You're in from the next hand."),
    Why.TABLE_FULL: N_("The table is full: it seats {players}."),
    Why.LAST_HAND: N_("This is the match's last hand, so there's none to join."),
    Why.FIXED_SEATS: N_("This table is only for the players drawn for it."),
    Why.NOT_INVITED: N_("This table is only for those whom the host invited."),
    Why.TOO_MANY_INVITED: N_("A table can have at most {most} invitations."),
    Why.HOSTING_TOO_MANY: N_(
        "You already host {most} tables in this server. Finish, stop or leave one first."
    ),
    Why.NOT_SEATED: N_("You're not in this game."),
    Why.NOT_THEIR_MATCH: N_("Only its players can ask for a rematch. Try `/eights start`."),
    Why.KICKED: N_("You were removed from this game."),
    Why.WITHDRAWN: N_("You left this game for good."),
    Why.STAND_IN_PLAYING: N_("A computer is playing for you. Press **I'm back** first."),
    Why.HOST_ONLY: N_("Only the host can do that."),
    Why.HOST_OR_MODERATOR: N_("Only the host or a moderator can do that."),
    Why.TOO_FEW_PLAYERS: N_("It takes two. Wait for a friend, or press **Add computer**."),
    Why.TERMS_JUST_CHANGED: N_(
        "The options have just changed. Give the others {seconds} seconds to see that, "
        "then press **Start**."
    ),
    Why.NO_LONGER_ALONE: N_("You're no longer alone at the table. Press **Start** to deal."),
    Why.NO_COMPUTER: N_("That computer has already gone."),
    Why.NOT_AT_TABLE: N_("They're not in this game."),
    Why.NOT_AWAY: N_("Once cards are dealt, the host can only kick a player who is away."),
    Why.KICKING_ONESELF: N_("You can't kick yourself. Use `/eights leave`."),
    Why.EXCUSED: N_("Everyone was away, so they keep their seat until they're back."),
    Why.OWN_MATCH: N_("You can't moderate your own match. Ask the host or another moderator."),
    Why.WALKED_OUT: N_(
        "Someone has walked out, so this match will be scored. Play on, claim the win or leave."
    ),
    Why.PLAYED_TO_THE_END: N_(
        "This match can't be stopped, and nobody can be kicked. `/eights leave` gives it up."
    ),
    Why.NOTHING_TO_CLAIM: N_("There's no win to claim now. Play on."),
    Why.NO_VOTE: N_("Nobody is asking to stop now."),
    Why.OUTDATED: N_("The game had already moved on, so that press did nothing."),
    Why.HINTS_OFF: N_("Hints are off at this table."),
    Why.HAND_NOT_KEPT: N_("That hand is no longer kept. Only a match's latest is."),
    Why.NO_REVIEW: N_("That hand has no review: it is too old."),
    Why.REVIEW_UNDER_WAY: N_("I'm still working on your last review."),
    Why.TOO_MANY_RULE_SETS: N_("A server can keep {most} rule sets. Delete one first."),
    Why.NO_SUCH_RULE_SET: N_("That rule set has been deleted."),
    Why.NAME_OF_A_PRESET: N_("That is the name of one of my games. Choose another."),
    Why.NAME_NEEDED: N_("Give it a name that can be seen, of at most {most} characters."),
    Why.DAILY_ALREADY_SEEN: N_("You've had your try at today's deal. The next is at midnight UTC."),
    Why.DAILY_GONE: N_("That game is no longer kept. `/eights daily` opens today's."),
    Why.DAILY_UNFINISHED: N_("Finish your own game first. `/eights daily` opens it."),
    Why.CANNOT_POST_THERE: N_(
        "I can't post in {channel}. Allow me **View Channel** and **Send Messages** there."
    ),
    Fault.HAND_OVER: N_("That hand is over."),
    Fault.OUT_OF_TURN: N_("It's not your turn."),
    Fault.NOT_HELD: N_("You don't hold that card."),
    Fault.DOES_NOT_FIT: N_("That card can't be played now."),
    Fault.SUIT_NEEDED: N_("A wild card needs a suit."),
    Fault.SUIT_NOT_WANTED: N_("Only a wild card names a suit."),
    Fault.MUST_PLAY: N_("You can't draw now. Play a card."),
    Fault.NOTHING_TO_CALL: N_("There's nothing to call now."),
    Fault.NOBODY_TO_CATCH: N_("There's nobody for you to catch."),
    Fault.NOTHING_TO_PASS: N_("You can only pass after drawing."),
    Fault.NOT_TOGETHER: N_("Those cards can't be played together."),
    Clash.TARGET_OUT_OF_RANGE: N_("The target must be from 0 to 5,000."),
    Clash.HOLLYWOOD_NEEDS_TARGET: N_("Hollywood scoring needs a target above 0."),
    Clash.NOTHING_TO_STACK: N_("**Stacking twos** needs **Twos** on as well."),
    Clash.TOO_MANY_PLAYERS: N_("Those rules seat at most {most} players, not {players}."),
    Clash.TOO_FEW_CARDS: N_("The cards are too few to deal {cards} each to {players} players."),
    Clash.HANDS_OUT_OF_RANGE: N_("A match can last from 1 to 20 hands."),
    Clash.COUNTDOWN_OUT_OF_RANGE: N_("Countdown starts on a number from 3 to 8."),
    Clash.COUNTDOWN_HAS_NO_SCORE: N_(
        "Countdown has no points, so it takes no target, number of hands or Hollywood scoring."
    ),
    Clash.COUNTDOWN_NEEDS_EVERY_RANK: N_("Countdown needs all 52 cards."),
    Clash.TWO_WILD_RANKS: N_("Only one rank can be wild. Change the one that is wild now first."),
    Clash.NO_WAY_OUT: N_("Nobody could ever go out. Allow at least one card to be played last."),
    Clash.NO_STARTER: N_("That leaves no ordinary card to start a hand with."),
    Clash.TOO_MANY_PLAYABLE: N_("That would make over 20 different cards playable at once."),
}


def explain(refused: Refused) -> str:
    return _(WORDS[refused.why], **refused.details)
