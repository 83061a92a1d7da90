"""The running bot's watch over itself: it tests what play depends on, and writes its report."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress

from bot.operating.connection import GatewayConnection
from bot.operating.daily_backup import DailyBackup
from bot.operating.logs import LastFault
from bot.operating.registration import CommandRegistration
from bot.operating.removals import Removals
from bot.operating.report import VERSION, Report, to_datetime, write_report
from bot.routing.feature import Services
from bot.transport.errors import FAILED, describe
from bot.transport.tokens import now

log = logging.getLogger(__name__)

REPORT_SECONDS = 10
PROBE_SECONDS = 60

ENDPOINT_URL_SET = (
    "The application has an Interactions Endpoint URL, so presses never reach the bot. "
    "Clear it in the developer portal, under General Information."
)
BANNED = (
    "Discord has banned this machine's address for a while, after too many refused calls. "
    "Turn clocks are held until that lifts. On a shared host, another bot may be the cause."
)


class Monitor:
    def __init__(
        self,
        services: Services,
        connection: GatewayConnection,
        commands: CommandRegistration,
        removals: Removals,
        backup: DailyBackup,
        last_fault: LastFault,
    ) -> None:
        self._inode = services.db.path.stat().st_ino
        self._services = services
        self._connection = connection
        self._commands = commands
        self._removals = removals
        self._backup = backup
        self._last_fault = last_fault
        self._started_at = now()
        self._probe_failure: str | None = None
        self._endpoint_url: str | None = None
        self._could_write = True
        self._stopping = False
        self._report_wanted = asyncio.Event()
        connection.changed.add(self._report_wanted.set)
        commands.changed.add(self._report_wanted.set)
        services.api.outages.recovered.add(self._forget_probe_failure)

    @asynccontextmanager
    async def watching(self) -> AsyncIterator[None]:
        """Keep the report up to date within this block, and leave a last one that says it ended."""
        reporting = asyncio.create_task(self._keep_reporting())
        probing = asyncio.create_task(self._keep_probing())
        try:
            yield
        except Exception as error:
            self._last_fault.note(now(), f"It stopped with {type(error).__name__}: {error}")
            raise
        finally:
            probing.cancel()
            self._stopping = True
            self._report_wanted.set()
            await reporting

    async def _keep_reporting(self) -> None:
        """Report every few seconds, and at once when the connection or its servers change.

        This runs on the event loop that serves players, so a hung bot stops reporting too.
        """
        while not self._stopping:
            self._report_wanted.clear()
            await self._services.db.check_health()
            await self._write(self._current_report())
            # This is how an order from `forget-server` is noticed within seconds.
            self._services.tasks.later(0, self._removals.erase_those_due)
            with suppress(TimeoutError):
                async with asyncio.timeout(REPORT_SECONDS):
                    await self._report_wanted.wait()
        await self._write(self._bare_report(stopped=True))

    async def _keep_probing(self) -> None:
        """Call the API once a minute, since an idle bot would not otherwise notice an outage."""
        api = self._services.api
        while True:
            await asyncio.sleep(PROBE_SECONDS)
            # During an outage that has been noticed, `api.outages` does its own probing.
            if api.outages.down or not self._connection.connected_since:
                continue
            try:
                application = await api.outages.monitor(api.client.application_info())
                self._endpoint_url = application.interactions_endpoint_url or ""
                self._probe_failure = None
            except FAILED as error:
                self._probe_failure = describe(error)
                log.warning("A test call to Discord's API failed: %s", self._probe_failure)
            except Exception as error:
                # If this ended the loop, `status` would go on saying that the API is well.
                self._probe_failure = type(error).__name__
                log.exception("A bug in the test call to Discord's API")
            self._report_wanted.set()

    def _forget_probe_failure(self) -> None:
        self._probe_failure = None

    def _bare_report(self, *, stopped: bool) -> Report:
        """A report with only what is worth knowing even after the bot has exited."""
        return Report(
            version=VERSION,
            started_at=to_datetime(self._started_at),
            written_at=to_datetime(now()),
            stopped=stopped,
            database_inode=self._inode,
            backup_failure=self._backup.failure,
            last_fault=self._last_fault.fault,
        )

    def _current_report(self) -> Report:
        report = self._bare_report(stopped=False)
        if connected_since := self._connection.connected_since:
            report.connected_since = to_datetime(connected_since)
        report.commands_up = self._commands.up
        report.pictures_up = bool(self._services.emoji.pictures)
        report.problems = list(self._problems())
        guilds = self._services.api.client.guilds
        report.server_names = {guild.id: guild.name or "" for guild in guilds}
        report.unavailable_servers = [guild.id for guild in guilds if guild.unavailable]
        return report

    def _problems(self) -> Iterator[str]:
        """Each reason why people cannot play, as a sentence for the operator."""
        api = self._services.api
        if self._services.tasks.closing:
            yield "The bot is shutting down."
        if not self._connection.connected_since:
            yield "The bot is not connected to Discord's gateway. It keeps trying by itself."
        if api.client.guilds and all(guild.unavailable for guild in api.client.guilds):
            yield "Every server is in an outage at Discord. Turn clocks are held until it ends."
        if api.outages.banned:
            yield BANNED
        elif api.outages.down:
            yield "Discord's API is not answering. Turn clocks are held until it does."
        elif self._probe_failure:
            yield f"The last test call to Discord's API failed: {self._probe_failure}"
        refused = api.refused_answers
        if refused.too_many:
            yield (
                f"Discord refused the answers to the last {refused.in_a_row} commands and presses: "
                f"{refused.last_reason}. To see if it still does, type /eights rules."
            )
        if self._endpoint_url is None and api.client.application:
            # Until the first probe, go by what Discord said at login.
            self._endpoint_url = api.client.application.interactions_endpoint_url or ""
        if self._endpoint_url:
            yield ENDPOINT_URL_SET
        if not self._commands.up:
            yield "The slash commands are not registered yet. If this lasts, the log says why."
        if trouble := self._services.db.trouble:
            yield f"Moves cannot be saved: {trouble}"

    async def _write(self, report: Report) -> None:
        """Write the report. A failure is logged once, and play goes on."""
        try:
            await asyncio.to_thread(write_report, self._services.db.path, report)
            self._could_write = True
        except OSError as error:
            if self._could_write:
                log.warning("Could not write the report that `status` reads: %s", error)
            self._could_write = False
