"""Whatever adversarial players do, walking out never pays and nobody is rated unmoved."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bot.engine.views import seat_view
from bot.players.levels import Level
from bot.players.normal import advise
from bot.store.ratings import count_match
from bot.tables import lobby, play, powers, seating
from bot.tables.clock import Due, alarm, fresh_clock
from bot.tables.placing import has_result, placings
from bot.tables.refusals import Refused
from bot.tables.seats import Ending, Person
from bot.tables.settling import settle
from bot.tables.snapshot import dump_table, load_table
from bot.tables.terms import Terms
from tests.strategies import examples

# The first is a moderator too. The last is never dealt into the first hand.
PEOPLE = [Person(n, f"P{n}", moderator=n == 1) for n in range(1, 5)]
people = st.sampled_from(PEOPLE)
is_open = precondition(lambda night: not night.table.ending)


class Night(RuleBasedStateMachine):
    endings = set()  # noqa: RUF012 (of every run)

    @initialize(size=st.integers(2, 3), computers=st.integers(0, 1), seed=st.integers(0, 99))
    def deal(self, size, computers, seed):
        self.rng, self.now, self.moved, self.voted = Random(seed), 1.0, set(), set()
        host = PEOPLE[0]
        table = lobby.open_lobby(1, 2, 3, host, Terms(target=40), [Level.NORMAL] * computers)
        for person in PEOPLE[1:size]:
            table = seating.join(table, person)
        self.table = table
        self.change(lambda table: lobby.start(table, host, self.rng))
        self.play(seed % 2 * 6)

    def change(self, step):
        with suppress(Refused):
            before = self.table
            self.table = settle(before, step(before), self.now)
            if self.table.ending is Ending.STOPPED and before.counts:
                assert not any(seat.rated and seat.gone for seat in before.seats)
                assert all(s.user_id in self.voted for s in before.seats if s.rated)

    @is_open
    @rule(moves=st.integers(1, 12))
    def play(self, moves):
        for _ in range(moves):
            if (seat := self.table.on_turn) and seat.attended:
                hand, person = self.table.match.hand, PEOPLE[seat.user_id - 1]
                move = advise(seat_view(hand, hand.turn)).move
                self.moved.add(hand.turn)
                self.change(lambda t, m=move, p=person, n=hand.move_number: play.press(t, p, m, n))
            elif not self.table.ending and self.table.paused_at is None:
                self.idle(1)

    @is_open
    @rule(alarms=st.integers(1, 6))
    def idle(self, alarms):
        for _ in range(alarms):
            if coming := alarm(self.table, 1):
                self.now = max(self.now, coming.at)
                self.change(lambda table, due=coming.due: self.ring(table, due))

    def ring(self, table, due):
        hand = table.match.hand
        return {
            Due.ABANDON: lambda: replace(table, ending=Ending.ABANDONED),
            Due.DEAL: lambda: play.deal_again(table, self.rng),
            Due.PAUSE: lambda: replace(fresh_clock(table, self.now), paused_at=self.now),
            Due.TIME_OUT: lambda: play.time_out(table),
            Due.DROP_STOP_VOTE: lambda: replace(table, stop_votes=frozenset()),
            Due.COMPUTER_TURN: lambda: play.computer_move(
                table, advise(seat_view(hand, hand.turn)).move
            ),
        }[due]()

    @is_open
    @rule(person=people, act=st.sampled_from([seating.join, seating.leave, powers.claim]))
    def come_go_or_claim(self, person, act):
        self.change(lambda table: act(table, person))

    @is_open
    @rule(askers=st.permutations(PEOPLE), count=st.integers(1, 4))
    def stop(self, askers, count):
        for person in askers[:count]:
            self.voted = {person.id} | (self.voted if self.table.stop_votes else set())
            self.change(lambda table, person=person: powers.stop(table, person))

    @is_open
    @rule(person=people, other=people)
    def kick(self, person, other):
        self.change(lambda table: seating.kick(table, person, other.id))

    @is_open
    @rule(person=people)
    def forget(self, person):
        self.change(lambda table: seating.forget(table, person.id, -person.id))

    @rule()
    def restart(self):
        assert load_table(dump_table(self.table)) == self.table

    @invariant()
    def walking_out_now_would_not_pay(self):
        """Against the worst that staying could bring: the match closing as it stands."""
        table = self.table
        if table.ending or not table.counts:
            return
        for number, seat in enumerate(table.seats):
            if seat.rated and not seat.gone:
                left = settle(table, seating.leave(table, PEOPLE[seat.user_id - 1]), self.now)
                # Whoever could have pressed Claim win has it pressed for them.
                stayed = (
                    powers.claim(table, PEOPLE[seat.user_id - 1])
                    if left.claimed_by == number
                    else table
                )
                assert all(
                    a <= b
                    for a, b in zip(earned(left)[number], earned(stayed)[number], strict=True)
                )

    @invariant()
    def only_those_who_moved_are_rated_and_the_absent_gain_nothing(self):
        table = self.table
        assert len({abs(seat.user_id) for seat in table.people}) == len(table.people)
        if table.ending:
            self.endings.add(table.ending)
            assert has_result(table) or not table.counts or table.ending is Ending.STOPPED
        for number, (won, change) in earned(table).items():
            seat = table.seats[number]
            assert number in self.moved
            assert not seat.late
            assert not seat.absent or number == table.claimed_by or (not won and change <= 0)


def earned(table):
    """Each rated seat's win and change of rating, were the match to close now."""
    table = replace(table, ending=table.ending or Ending.ABANDONED)
    results = placings(table, table.match.sheet) if has_result(table) else ()
    return {n: (results[n].won, change) for n, change in count_match({}, results, 0).items()}


def test_sore_losers_gain_nothing():
    run_state_machine_as_test(Night, settings=examples(120))
    assert Night.endings >= {Ending.WON, Ending.CLAIMED, Ending.STOPPED, Ending.ABANDONED}
