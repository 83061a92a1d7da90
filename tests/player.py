"""The one plain player, whether Discord is SimCord (`Club`) or the loopback server (`Friends`)."""

import re
from functools import cached_property

from tests import reading


class Screen:
    """What a person reads on a message. A subclass has its `content` and `components`."""

    @cached_property
    def words(self):
        return self.content or reading.words(self.components)

    @cached_property
    def buttons(self):
        return reading.buttons(self.components)

    @cached_property
    def enabled(self):
        return reading.buttons(self.components, enabled=True)

    def __contains__(self, phrase):
        return phrase in self.words

    def label_of(self, action):
        """The label of a button with this action that can be pressed, if there is one."""
        return next((label for label, id_ in self.enabled.items() if f":{action}:" in id_), None)


class Player:
    """Plays by what the hand shows. A subclass has `hand` and `press`."""

    def next_press(self, person):
        """The label to press: the call of a last card, a card or a suit, Draw, or else Pass."""
        if not (hand := self.hand(person)):
            return None
        return hand.label_of("call") or reading.next_press(hand.components) or hand.label_of("pass")

    async def take_turn(self, person):
        """Press until a move is made. Gives False if there is none, or it is refused or lost."""
        while label := self.next_press(person):
            hand = self.hand(person)
            is_move = re.search(":(play|draw|pass):", hand.enabled[label])
            answer = await self.press(person, hand, label)
            if not answer or "⚠️" in answer.words:
                return False
            if is_move:
                return True
        return False
