"""A walk past every screen, in any language. It gives each one's name, and who sees it."""

from unittest.mock import PropertyMock, patch

from bot.engine.cards import DECK
from cogs.tournaments.rules.tournament import BREAK_SECONDS
from tests import reading
from tests.club import dealing, expert_searching
from tests.daily.deals import LOSS, QUICK_WIN, SLOW_WIN, cheap_search, next_day, play_daily
from tests.evening import evening, hard_luck, next_hand
from tests.play.scenes import STOCK, one_card_each, play
from tests.rigging import COUNTDOWN, rig, rig_endgame

CROWD = ("Annabelle Featherstonehaugh", "WWWWWWWWWWWWWWWW", "Cy", "xX_**Di**_Xx", "مريم", "花子")


async def pick(club, person, seen, part):
    return await club.press(person, seen, seen.button(part))


async def four_players(club):
    ann, bob, cy, di = club.people[:4]
    held = "3♥ 9♣ K♠ 8♦ 4♣ 2♦", "5♥ 6♣ 7♣ J♦ 2♠", "4♠ 5♠ 6♦ 10♣ A♣", "7♥ Q♥ 3♠ 9♦ K♣"
    await club.deal(rig(*held, top="9♥", stock=f"Q♣ 10♥ {STOCK}"))
    await play(club, "3♥", "5♥")
    await club.tap(cy, "Draw")
    await play(club, "5♠", "3♠")
    yield "four-table", club.table, ann
    yield "four-hand", club.hand(ann), ann
    yield "rules", await club.command(ann, "rules"), ann
    await club.wait(20)
    yield "mention", club.turn_mentions()[0], ann
    await club.wait(70)
    yield "hand-timed-out", club.hand(ann), ann
    yield "offer", await club.press(club.mod, club.table, "My hand"), club.mod
    yield "new-table", (offer := await club.command(club.mod, "start")), club.mod
    await club.press(club.mod, offer, "New table")
    yield "thread-link", club.table, ann
    for person in (bob, cy, di):
        await club.command(person, "leave")
    yield "hand-claim", club.hand(ann), ann
    await club.tap(ann, "Claim win")
    yield "hand-claimed", club.hand(ann), ann


async def full_table(club):
    ann, bob, cy, di = club.people[:4]
    await club.lobby(1)
    yield "lobby-alone", club.table, ann
    yield "save-offer", await club.press(club.mod, club.table, "Options"), club.mod
    await club.command(ann, "stop")
    await club.lobby(6, rules="Hollywood", **{"turn-time": 3600})
    yield "lobby-slow", club.table, ann
    await club.press(ann, club.table, "Add computer")
    await club.switch_on("twos", "stacking", "aces", "last_card_call")
    options = await club.press(ann, club.table, "Options")
    options = await club.choose(ann, options, "turn", "300")
    more = await club.press(ann, options, "More options")
    yield "more-options", await club.choose(ann, more, "invite", club.mod), ann
    options = await club.press(ann, more, "Back")
    yield "lobby", club.table, ann
    yield "options", options, ann
    held = (
        "8♦ 2♥ 3♣ 10♠ 10♠ Q♥ K♦",
        "2♦ 5♣",
        " ".join(DECK[8:48]),
        "4♥ 5♥",
        "K♣ 4♠",
        "6♣ 5♠",
        "J♦ 9♣",
    )
    await club.start_with(rig(*held, top="9♥", stock=" ".join(DECK[:20])))
    yield "hand-hint", await club.tap(ann, "Hint"), ann
    yield "suits", (suits := await club.tap(ann, "8♦")), ann
    await pick(club, ann, suits, "8♦ ♦")
    yield "hand-named-suit", club.hand(bob), bob
    await club.tap(bob, "2♦")
    await club.command(ann, "stop")
    yield "table-penalty-vote", club.table, ann
    yield "hand-of-40-penalty", club.hand(cy), cy
    await club.command(club.mod, "stop")
    yield "stopped", club.table, ann

    held = "3♥ 4♥", "5♥ 8♣", "6♥ K♣ A♦", "7♥ 2♣", "10♥ 3♣", "J♥ 4♣", "Q♥ 5♣"
    hand = rig(*held, top="9♥", stock=STOCK)
    await club.deal(hand, rules="Hollywood", target=50)
    for number in range(3):
        await play(club, "3♥", "5♥", "6♥", "7♥", "10♥", "J♥", "Q♥", "4♥")
        if not number:
            yield "result", club.table, ann
            yield "hand-result", club.hand(bob), bob
            yield "details", await club.press(di, club.table, "Details"), di
        if club.state:
            with dealing(hand):
                await club.press(ann, club.table, "Next hand")
        if not number:
            yield "hand-next", club.hand(ann), ann
    yield "standings", club.table, ann
    yield "hand-final", club.hand(bob), bob


async def records(club):
    ann, bob, mod = club.ann, club.people[1], club.mod
    yield "leaderboard", (board := await club.command(ann, "leaderboard")), ann
    yield "leaderboard-shared", await club.press(ann, board, "Share") and club.table, ann
    yield "stats", await club.command(ann, "stats", member=bob), ann
    yield "history", (history := await club.command(ann, "history")), ann
    yield "sheet", await club.press(ann, history, "Scores"), ann
    sheet = await club.press(mod, await club.command(mod, "history"), "Scores")
    yield "void", (question := await club.press(mod, sheet, "Void")), mod
    yield "settings", (settings := await club.command(mod, "settings")), mod
    yield "season", await pick(club, mod, settings, ":season:"), mod
    yield "more-settings", (more := await club.press(mod, settings, "More settings")), mod
    someone = more.menu("unlist")["options"][0]["value"]
    yield "taken-off", (more := await club.choose(mod, more, "unlist", someone)), mod
    await club.choose(mod, more, ":list", someone)
    saved = await club.press(mod, settings, "Saved rules")
    for name in ("saved-rules", "replace-rules"):
        yield name, await club.fill_in(mod, saved, "Save current rules", "Оma"), mod
    saved = await club.press(mod, settings, "Saved rules")
    yield "delete-rules", await club.choose(mod, saved, "delete", "1"), mod
    yield "sheet-voided", await club.press(mod, question, "Void match"), mod
    await club.press(mod, await club.command(mod, "settings"), "Self-test")
    for number, answer in enumerate(["Yes", "No", "Yes", "Can't tell"], start=1):
        panel = club.private(mod)[-1]
        if ":answer " in str(panel.components):
            yield f"self-test-{number}", panel, mod
            await club.press(mod, panel, answer)
    yield "self-test-report", club.private(mod)[-1], mod
    yield "forget-me", await club.command(ann, "forget-me"), ann


async def family(club):
    ann = club.ann
    await club.lobby(rules="Pesten")
    await club.switch_on("deal 8")
    yield "options-edited", await club.press(ann, club.table, "Options"), ann
    await club.switch_on("deal 7")
    yield "rules-pesten", (rules := await club.command(ann, "rules")), ann
    yield "rules-fine-print", await club.press(ann, rules, "Fine print"), ann
    yield "rules-scoring", await club.press(ann, rules, "Scoring"), ann
    editor = await club.press(ann, await club.more_options(), "Special cards")
    yield "card-editor", (kings := await club.choose(ann, editor, "cards", "K")), ann
    yield "card-refused", await club.choose(ann, kings, ":role", "cancel"), ann
    await club.start_with(rig("Joker 7♣ 8♥ A♠ J♦ 2♣ 5♣", "3♣ 4♣", top="9♥", stock="4♥ 5♥"))
    yield "hand-pesten", await club.tap(ann, "Draw"), ann
    await club.command(club.mod, "stop")

    await club.deal(rig("9♥ 9♣ 9♦ 4♣", "3♣ 4♠", top="5♥", stock=STOCK), rules="Switch")
    await club.tap(ann, "Play several", "9♥")
    yield "several", await club.tap(ann, "9♦"), ann
    await club.command(club.mod, "stop")

    await club.lobby(rules="Countdown", computers=1)
    yield "options-countdown", await club.press(ann, club.table, "Options"), ann
    await club.command(ann, "stop")
    await club.deal(
        rig("8♦ 3♥", "5♥ 4♠ K♦", top="9♥", stock="2♠ 6♦ 7♦", rules=COUNTDOWN), rules="Countdown"
    )
    yield "table-countdown", club.table, ann
    await pick(club, ann, await club.tap(ann, "8♦"), "8♦ ♠")
    await club.play_out(until=lambda: not club.state.on_turn)
    yield "details-countdown", await club.press(ann, club.table, "Details"), ann
    yield "review", await club.tap(ann, "Review"), ann
    rules = await club.command(ann, "rules")
    yield "scoring-countdown", await pick(club, ann, rules, ":2:rules"), ann
    await club.command(club.mod, "stop")


async def looking_back(club):
    ann = club.ann
    await club.deal(rig_endgame("2♥ 9♥ 5♣", "5♥ Q♥", top="7♥"), target=0)
    await play(club, "2♥", "5♥", "9♥", "Q♥")
    yield "review-mistake", await club.tap(ann, "Review"), ann
    await club.deal(rig_endgame("9♥ 5♣ 9♣", "Q♥ K♦", top="5♥"), target=0)
    await play(club, "5♣", "9♣", "9♥")
    yield "review-no-mistake", await club.tap(ann, "Review"), ann
    await club.deal(rig_endgame("9♥ 5♣", "Q♥", top="5♥"), computers=1, target=0)
    with expert_searching(club):
        hint = await club.tap(ann, "Hint")
    yield "hand-expert-hint", hint, ann
    await club.command(club.mod, "stop")


async def stalemate(club):
    """Five hands in a row that nobody wins, which ends the match."""
    tied = rig("K♥ 4♣", "4♠", top="9♥")
    await club.deal(tied)
    await play(club, "K♥")
    yield "hand-drawn", club.table, club.ann
    for _ in range(4):
        await next_hand(club, tied)
        await play(club, "K♥")
    yield "stalemate", club.table, club.ann


async def one_more(club):
    ann, bob = club.people[:2]
    await ann.context_menu(club.channel, "Challenge", bob)
    yield "challenge", club.table, bob
    with dealing(rig("3♥ 4♥", "5♣", top="9♥", stock="2♣ 4♣ 6♣ 7♣ 2♠ 4♠ 5♠ 6♠ 7♠ 5♥ K♦")):
        await club.press(bob, club.table, "Join")
    await play(club, "3♥", "Draw", "5♥", "4♥")
    yield "moment", club.table, ann
    await next_hand(club, rig("3♥", "8♣ 8♦", top="9♥", stock=STOCK))
    await play(club, "3♥")
    yield "awards", club.table, ann
    await club.tap(bob, "Rematch")
    yield "rematch", club.table, ann
    await club.command(club.mod, "stop")


async def slow_game(club):
    ann = club.ann
    hand = rig("2♥ 3♣ 4♣ J♠ Q♦", "10♥ J♥ 5♦", top="9♥", stock="K♠ 5♥ K♦")
    await club.deal(hand, **{"turn-time": 3600})
    yield "hand-auto-play", await club.tap(ann, "Auto-play"), ann
    await play(club, "2♥", "10♥")
    await club.wait(5)
    yield "hand-auto-played", club.hand(ann), ann
    with club.inside(club.guild.create_text_channel("lounge")):
        yield "open-games", await club.command(ann, "hand"), ann
    await club.command(club.mod, "stop")


async def walk_outs(club):
    ann, bob = club.people[:2]
    for _ in range(3):
        await club.wait(10)
        await club.begin()
        await club.command(bob, "leave")
        await club.command(club.mod, "stop")
    await club.lobby()
    yield "lobby-casual", club.table, ann
    yield "hand-casual", club.hand(bob), bob
    await club.command(club.mod, "stop")


async def tournament(club):
    ann = club.ann
    await club.command(ann, "tournament", hands=1)
    for person in club.people:
        await club.press(person, club.table, "Join")
    yield "sign-up", club.table, ann
    await club.press(ann, club.table, "Start")
    for stage, thread in zip(("bracket", "champion"), club.threads()[-2:], strict=True):
        with club.inside(thread):
            leavers = [club.person(seat.user_id) for seat in club.state.seats[1:]]
            last = club.person(club.state.seats[0].user_id)
            await club.press(last, club.table, "My hand")
            await club.play_out(until=lambda: any(e.played for e in club.state.match.hand.log))
            for person in leavers:
                question = await club.command(person, "leave")
                if stage == "bracket" and person is leavers[0]:
                    yield "leave-for-good", question, person
                await club.press(person, question, "Leave for good")
            if stage == "bracket":
                yield "hand-through", club.private(last)[-1], last
        if stage == "champion":
            await club.press(last, await club.press(last, club.table, "Leave"), "Leave for good")
        yield stage, club.table, ann


async def daily(club):
    ann, bob, cy, di = club.people[:4]
    with cheap_search():
        await next_day(club)
        page = await club.press(club.mod, await club.command(club.mod, "settings"), "Daily deal")
        yield "daily-settings", await club.choose(club.mod, page, "channel", club.channel), club.mod
        yield "daily-hand", await club.command(ann, "daily"), ann
        yield "daily-rules", await club.press(ann, await club.command(ann, "daily"), "Rules"), ann
        yield "daily-try-lost", await play_daily(club, cy, LOSS), cy
        yield "daily-second-try", await play_daily(club, cy, ("again", LOSS[0])), cy
        yield "daily-lost", await play_daily(club, cy, ("give up", "again", *LOSS)), cy
        await play_daily(club, bob, SLOW_WIN)
        yield (
            "daily-won",
            (result := await play_daily(club, ann, (*LOSS, "again", *QUICK_WIN))),
            ann,
        )
        yield "daily-shared", await club.press(ann, result, "Share") and club.table, ann
        yield "daily-best-line", await club.press(ann, result, "Best line"), ann
        yield "daily-reminded", await club.press(ann, result, "Remind me"), ann
        yield "daily-board", (board := await club.press(ann, result, "Leaderboard")), ann
        yield "daily-week", await club.press(ann, board, "This week"), ann
        await play_daily(club, di, LOSS[:1])
        await next_day(club)
        yield "daily-post", club.table, ann
        yield "daily-reminder", club.mentions()[-1], ann
        yield "daily-yesterday", await club.command(di, "daily"), di


async def knocked_out(club):
    await club.command(club.ann, "tournament", hands=1)
    for person in club.people:
        await club.press(person, club.table, "Join")
    with one_card_each():
        await club.press(club.ann, club.table, "Start")
    with club.inside(club.threads()[-1]):
        first, *_, last = (club.person(seat.user_id) for seat in club.state.seats)
        await club.press(last, club.table, "My hand")
        await club.press(first, await club.press(first, club.table, "My hand"), "3♥")
        yield "hand-out", club.hand(last), last
    yield "knockout-standings", await club.press(last, club.table, "Standings"), last
    question = await club.press(club.mod, club.table, "Cancel")
    await club.press(club.mod, question, "Cancel tournament")


async def game_night(club):
    ann, mod = club.ann, club.mod
    options = {"format": "Swiss", "rounds": 2, "hands": 1, "weekly": True, "name": "Friday Eights"}
    options["time-zone"] = "Berlin"
    await club.command(ann, "tournament", day="Friday", time="8pm", **options)
    for person in club.people:
        await club.press(person, club.table, "Join")
    for person in club.people[:3]:
        await club.press(person, club.table, "Every week")
    yield "night-sign-up", club.table, ann
    yield "night-cancel", await club.press(ann, club.table, "Cancel"), ann
    yield "night-remove", await club.press(ann, club.table, "Remove someone"), ann
    with one_card_each():
        await club.press(ann, club.table, "Start")
        for stage in ("night-round", "night-last-round"):
            for number, thread in enumerate(club.threads()[-2:]):
                if number:
                    yield stage, club.table, ann
                with club.inside(thread):
                    winner = club.person(club.state.seats[0].user_id)
                    await club.press(winner, await club.press(winner, club.table, "My hand"), "3♥")
                    if number and stage == "night-round":
                        yield "night-hand", club.hand(winner), winner
            if stage == "night-round":
                yield "night-break", club.table, ann
                await club.wait(BREAK_SECONDS)
    result = club.public()[-2]
    yield "night-result", result, ann
    standings = await club.press(ann, result, "Standings")
    yield "night-standings", standings, ann
    yield "night-tables", await club.choose(ann, standings, "round", "1"), ann
    past = await club.press(ann, standings, "Past tournaments")
    yield "past-tournaments", past, ann
    yield "champions", await club.press(ann, past, "Champions"), ann
    await club.press(ann, await club.press(ann, club.table, "Cancel"), "Cancel tournament")
    yield "night-cancelled", club.table, ann
    settings = await club.command(mod, "settings")
    yield "settings-nights", (nights := await club.press(mod, settings, "Game nights")), mod
    yield "time-zone", await club.press(mod, nights, "Change"), mod
    nights = await club.press(mod, await club.command(mod, "settings"), "Game nights")
    yield "champion-role", await club.press(mod, nights, "Switch on"), mod
    question = await club.press(mod, settings, settings.button(":season:"))
    await club.press(mod, question, "Start new season")
    yield "season-end", club.table, mod


async def without_a_server(club):
    """SimCord has no user installs, so the bot is only made to think that it is a visitor."""
    ann, bob = club.people[:2]
    with patch("bot.transport.locations._is_only_visiting", return_value=True):
        yield "no-settings", await club.command(ann, "settings"), ann
        await club.deal(rig("2♥ 3♣ J♠", "10♥ J♥ 5♦", top="9♥", stock=STOCK), **{"turn-time": 3600})
        await club.command(bob, "start")
        yield "needs-a-server", club.private(bob)[-1], bob
        await club.wait(15 * 60)
        yield "table-asleep", club.table, ann
        await club.command(club.mod, "stop")
        with patch("bot.transport.tokens.Token.forced_private", PropertyMock(return_value=True)):
            await club.command(ann, "start")
        yield "forced-private", club.table, ann


async def tour(club, names=CROWD, locale="en-US"):
    """The first two parts have everyday names, since their screens are those measured."""
    club.speak(locale)
    for part in (
        evening,
        four_players,
        full_table,
        records,
        family,
        looking_back,
        one_more,
        tournament,
        slow_game,
        walk_outs,
        hard_luck,
        stalemate,
        daily,
        knocked_out,
        game_night,
        without_a_server,
    ):
        async for name, seen, viewer in part(club):
            reading.check_limits(seen.components)
            yield name, seen, viewer
        if part is four_players:
            club.people[: len(names)] = map(club.member, names)
            club.ann = club.people[0]
            club.speak(locale)
        await club.wait(10)
