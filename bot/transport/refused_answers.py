"""Noticing that Discord refuses the bot's answers, which no test call can find out."""

from bot.transport.errors import describe, is_temporary

TOO_MANY = 3  # one or two may only have been late


class RefusedAnswers:
    """Counts the commands and presses in a row that got no answer because Discord refused it."""

    def __init__(self) -> None:
        self.in_a_row = 0
        self.last_reason = ""

    @property
    def too_many(self) -> bool:
        return self.in_a_row >= TOO_MANY

    def note_answer(self) -> None:
        self.in_a_row = 0

    def note_failure(self, error: Exception) -> None:
        """Count a failed answer, unless it met an outage or a rate limit, which pass unaided."""
        if not is_temporary(error):
            self.in_a_row += 1
            self.last_reason = describe(error)
