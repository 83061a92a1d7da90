"""A server in SimCord with the real bot and a real database, and people who press its buttons."""

from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from copy import deepcopy
from dataclasses import replace
from random import Random
from unittest.mock import AsyncMock, patch

import discord
from simcord.backend.serializers import message_payload
from simcord.builders import ChannelHandle
from simcord.interactions import base_payload

from bot import languages
from bot.app import EightsBot
from bot.demo.patience import SHORT_SECONDS, run_patiently
from bot.graphs import draw
from bot.settings import Settings
from bot.store.database import open_database
from bot.tables.lobby import READING_SECONDS
from cogs.options.screens.switch_forms import AND, FORMS, ROLES_FORM
from tests import reading
from tests.player import Player, Screen

PAUSE = 5
NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


class InOrder(Random):
    """Seats people in the order in which they joined."""

    def sample(self, population, k):
        return list(population)


def dealing(hand):
    """A context manager within which every deal is this hand."""

    def deal(rules, *_):
        return replace(hand, rules=rules)

    return patch("bot.engine.match.deal", deal)


def plotting():
    """A context manager within which graphs are drawn. It gives a mock that has each call."""
    return patch("bot.graphs.draw", AsyncMock(side_effect=draw))


def expert_searching(club):
    """A context manager within which Expert searches for real.

    It does so in this process, since SimCord would not wait for another.
    """
    thinker = club.env.bot.services.tables.context.thinker
    return patch.multiple(thinker, _workers=1, _in_worker=AsyncMock(side_effect=lambda job: job()))


class Seen(Screen):
    """A message as it was when someone looked."""

    def __init__(self, stored):
        self.stored = deepcopy(stored)
        self.id = stored.id
        self.private = stored.is_ephemeral
        self.pings = set(stored.ping_user_ids)
        self.components = self.stored.components
        self.content = stored.content

    def __repr__(self):
        return f"<{self.words!r} {list(self.enabled)}>"

    def button(self, part):
        """The label of the button whose id has this in it."""
        return next(label for label, custom_id in self.enabled.items() if part in custom_id)

    def menu(self, which):
        menus = (part for part in reading.parts(self.components) if "placeholder" in part)
        return next(menu for menu in menus if which in menu["custom_id"])

    def ticked(self, which):
        return [option["value"] for option in self.menu(which)["options"] if option["default"]]


class Club(Player):
    def __init__(self, env, db, make_bot):
        self.env, self.db, self._make_bot = env, db, make_bot
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        self.everyone, self._locales = [], {}
        env.backend.emit = self._emit
        self.people = [self.member(name) for name in NAMES]
        self.ann, self.bob, self.cy, self.di = self.people[:4]
        self.mod = self.member("Mod", manage_messages=True, manage_guild=True)

    def member(self, name, **permissions):
        granted = discord.Permissions(**permissions)
        roles = [self.guild.create_role(name, permissions=granted)] if permissions else []
        self.everyone.append(self.guild.add_member(self.env.create_user(name), roles=roles))
        return self.everyone[-1]

    def person(self, user_id):
        return next(person for person in self.everyone if person.id == user_id)

    def speak(self, locale, *people):
        """Set these people's Discord to a language; by default, everyone's."""
        self._locales.update({str(person.id): locale for person in people or self.everyone})

    def translated(self, person, label):
        language = languages.language_for(self._locales.get(str(person.id), "en-US"))
        return label if reading.CARD.match(label) else languages.catalogue(language).gettext(label)

    def _emit(self, event, payload, *more, **options):
        if event == "INTERACTION_CREATE" and "member" in payload:
            payload["locale"] = self._locales.get(payload["member"]["user"]["id"], "en-US")
        return type(self.env.backend).emit(self.env.backend, event, payload, *more, **options)

    # Looking

    def messages(self):
        return self.env.backend.messages.get(self.channel.id, {}).values()

    def public(self):
        """The bot's panels. Mentions are plain text."""
        return [Seen(m) for m in self.messages() if not (m.content or m.is_ephemeral)]

    def mentions(self):
        return [Seen(m) for m in self.messages() if m.ping_user_ids]

    def turn_mentions(self):
        return [seen for seen in self.mentions() if ":nudged:" in str(seen.components)]

    def threads(self):
        found = (c for c in self.env.backend.channels.values() if c.is_thread)
        return [ChannelHandle(self.env, self.guild, thread) for thread in found]

    @contextmanager
    def inside(self, channel):
        outer, self.channel = self.channel, channel
        try:
            yield
        finally:
            self.channel = outer

    @property
    def table(self):
        return next(Seen(m) for m in reversed(self.messages()) if not (m.content or m.is_ephemeral))

    def private(self, person):
        return [Seen(m) for m in self.messages() if m.is_ephemeral and m.visible_to(person.id)]

    def hand(self, person):
        """The newest hand that this person can see."""
        for message in reversed(self.messages()):
            theirs = message.is_ephemeral and message.visible_to(person.id)
            if theirs and reading.is_hand(message.components):
                return Seen(message)
        raise AssertionError(f"{person.name} has no hand")

    @property
    def state(self):
        """The table behind the screens, or None once it has closed."""
        live = self.env.bot.services.tables.in_channel(self.channel.id)
        return live.table if live else None

    def calls(self):
        return list(self.env.http_requests)

    # Acting

    async def command(self, person, name, /, **options):
        if "turn-time" in options:  # it is text, and tests may give seconds as a number
            options["turn-time"] = str(options["turn-time"])
        result = await person.slash(self.channel, f"eights {name}", **options)
        assert result.acknowledged
        return self._answer(result._interaction)

    def send_press(self, person, seen, custom_id, values=None):
        """Send a press on the message as it was seen, and do not wait for the answer."""
        data = {"custom_id": custom_id, "component_type": 2}
        if values is not None:
            data |= {"component_type": 3, "values": values}
        return self._send(person, seen, 3, data)

    def _send(self, person, seen, kind, data):
        backend = self.env.backend
        place = {"channel_id": self.channel.id, "guild_id": self.guild.id}
        record, payload = base_payload(backend, type=kind, user_id=person.id, data=data, **place)
        record.source_message_id = seen.id
        payload |= {"message": message_payload(backend, seen.stored)}
        backend.emit("INTERACTION_CREATE", payload)
        return record

    async def press(self, person, seen, label=None, *, custom_id=None, values=None):
        """Press a button, and return the last message that the press made or changed."""
        if not custom_id:
            label = self.translated(person, label)
            assert label in seen.enabled, f"no {label} on {seen}"
        [answer] = await self.at_once((person, seen, custom_id or seen.enabled[label], values))
        return answer

    async def at_once(self, *presses):
        records = [self.send_press(*press) for press in presses]
        await self.env.settle()
        assert all(record.responded for record in records)
        return [self._answer(record) for record in records]

    async def choose(self, person, seen, which, *values):
        menu = seen.menu(which)
        if menu["type"] == 3:
            assert set(values) <= {option["value"] for option in menu["options"]}
        values = [str(getattr(value, "id", value)) for value in values]
        return await self.press(person, seen, custom_id=menu["custom_id"], values=values)

    async def open_form(self, person, seen, label):
        """Press a button that opens a form, and return the form."""
        record = self.send_press(person, seen, seen.enabled[self.translated(person, label)])
        await self.env.settle()
        return record.modal

    async def submit(self, person, seen, form, answers):
        """Send a form that was opened from a message, with an answer for each of its fields."""
        fields = [{"type": 18, "component": answer} for answer in answers]
        record = self._send(person, seen, 5, {"custom_id": form["custom_id"], "components": fields})
        await self.env.settle()
        return self._answer(record)

    async def fill_in(self, person, seen, label, typed):
        """Press a button that opens a form of one line, and send that."""
        form = await self.open_form(person, seen, label)
        line = {"type": 4, "custom_id": "line", "value": typed}
        return await self.submit(person, seen, form, [line])

    async def tick(self, person, seen, form, on=(), off=()):
        """Tick and untick some choices of a form of switches, leave the rest, and send it."""
        assert {*on, *off} <= set(reading.choices(form)), "the form does not offer that"
        answers = []
        for field in form["components"]:
            group = field["component"]
            picked = [each["value"] for each in group["options"] if each["value"] in on]
            kept = [each["value"] for each in group["options"] if each["default"]]
            answer = {"type": group["type"], "custom_id": group["custom_id"]}
            if group["type"] == 21:
                answer["value"] = (picked or kept)[0]
            else:
                answer["values"] = sorted({*kept, *picked} - set(off))
            answers.append(answer)
        return await self.submit(person, seen, form, answers)

    async def tap(self, person, *labels):
        """Press buttons on one's own hand."""
        for label in labels:
            hand, label = self.hand(person), self.translated(person, label)
            answer = await self.press(person, hand, next(b for b in hand.buttons if label in b))
        return answer

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def dispatch(self, event, *details):
        """Send the bot one of discord.py's own events, and wait until it has dealt with it."""
        with self.env._bot_scope():
            self.env.bot.dispatch(event, *details)
        await self.env.settle()

    async def restart(self, cleanly=False):
        if cleanly:
            with self.env._bot_scope():
                await self.env.bot.finish()
        await self.env.restart_bot(self._make_bot())

    def _answer(self, record):
        stored = self.env.backend.messages.get(self.channel.id, {})
        ids = [record.source_message_id, record.message_id, *record.followup_ids]
        made = [stored[n] for n in ids if n in stored]
        private = [message for message in made if message.is_ephemeral]
        return Seen((private or made)[-1]) if made else None

    # Playing

    async def lobby(self, people=2, **options):
        await self.command(self.ann, "start", **options)
        for person in self.people[1:people]:
            await self.press(person, self.table, "Join")

    async def begin(self, people=2, **options):
        await self.lobby(people, **options)
        await self.press(self.ann, self.table, "Start")

    async def deal(self, hand, computers=0, **options):
        """Start a match with this as its first hand. Computers sit last."""
        await self.lobby(len(hand.held) - computers, **options)
        panel = await self.press(self.ann, self.table, "Options")
        for _ in range(computers):
            await self.choose(self.ann, panel, "computers", "add Normal")
        await self.start_with(hand)

    async def start_with(self, hand):
        host = self.person(self.state.host_id)
        if self.state.terms_changed_at:
            await self.wait(READING_SECONDS)
        with dealing(hand):
            await self.press(host, self.table, "Start")

    async def more_options(self):
        """Ann opens the second page of her options."""
        first_page = await self.press(self.ann, self.table, "Options")
        return await self.press(self.ann, first_page, "More options")

    async def switch_on(self, *switches, off=()):
        """Ann ticks and unticks switches in their forms. Returns the page that she ends on."""
        more, on = await self.more_options(), set(switches)
        if "stacking" in on:
            on = on - {"twos", "stacking"} | {f"twos{AND}stacking"}
        for key, (title, groups) in FORMS.items():
            here = {choice for group in groups for choice in group.choices}
            if here.isdisjoint({*on, *off}):
                continue
            page = more
            if key == ROLES_FORM:
                page = await self.press(self.ann, more, "Special cards")
            form = await self.open_form(self.ann, page, title)
            answer = await self.tick(self.ann, page, form, here & on, here.intersection(off))
        return answer

    async def step(self):
        """Whoever is due does the plainest thing, going only by what their screen shows."""
        state = self.state
        seat = state.on_turn
        if not seat:
            person = self.person(state.present[0])
            await self.press(person, self.table, "Next hand")
        elif not seat.attended:
            await self.wait(PAUSE)
        else:
            person = self.person(seat.user_id)
            if mentions := self.turn_mentions():
                await self.press(person, mentions[0], "My hand")
            assert await self.take_turn(person), self.hand(person)

    async def play_out(self, until=lambda: False):
        for _ in range(5000):
            if not self.state or until():
                return
            await self.step()
        raise AssertionError("the match never ended")


@asynccontextmanager
async def open_club(path, seed=1, **settings):
    """Run the bot in SimCord. With no seed, it deals and seats as it does in production."""
    settings = {"computer_pause": PAUSE, "search_workers": 0, "shard_count": 1, **settings}
    rng = None if seed is None else InOrder(seed)
    async with open_database(path) as db, AsyncExitStack() as stack:
        # A real review takes seconds.
        stack.enter_context(patch("bot.players.review.BUDGET", 4000))

        # A press is never deferred just because this machine is slow.
        stack.enter_context(patch("bot.routing.boundary.SLOW_SECONDS", SHORT_SECONDS + 0.1))

        # Graphs are left out, unless a test asks for them with `plotting`.
        stack.enter_context(patch("bot.graphs.draw", AsyncMock(return_value=None)))

        def make_bot():
            return EightsBot(Settings(_env_file=None, **settings), db, rng)

        async with run_patiently(make_bot()) as env:
            club = Club(env, db, make_bot)
            await env.settle()
            yield club
            for call in env.http_requests:
                body = call.json.get("data", call.json) if isinstance(call.json, dict) else {}
                if "components" in body and "title" not in body:  # a form has no mentions
                    reading.check_limits(body["components"])
                    assert body["allowed_mentions"]["parse"] == []
            await env.bot.finish()
