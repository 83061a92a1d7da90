"""SimCord's web server, with a script that keeps the page's countdowns ticking."""

from pathlib import Path
from typing import ClassVar

from aiohttp import web
from simcord.preview._server import PreviewServer

_SCRIPT = Path(__file__).with_name("countdowns.js")
_SCRIPT_TAG = '<script type="module" src="/countdowns.js"></script>'
_OUR_PATHS = ("/countdowns.js", "/clock")


class TickingServer(PreviewServer):
    """Adds the script to the page, and tells it the demo's time, which is not the browser's."""

    # SimCord sends every path in this table to `_static`.
    _STATIC_FILES: ClassVar[dict[str, str]] = {
        **PreviewServer._STATIC_FILES,
        **dict.fromkeys(_OUR_PATHS, ""),
    }

    async def _index(self, request: web.Request) -> web.Response:
        page: web.Response = await super()._index(request)
        page.text = str(page.text).replace("</body>", f"{_SCRIPT_TAG}</body>")
        return page

    async def _static(self, request: web.Request) -> web.StreamResponse:
        if request.path not in _OUR_PATHS:
            simcords_own: web.Response = await super()._static(request)
            return simcords_own
        if request.host not in self._allowed_hosts():
            raise web.HTTPForbidden
        if request.path == "/clock":
            clock = {"now": self.preview.env.now().timestamp(), "locale": self.preview.locale}
            return web.json_response(clock, headers=self._SECURITY_HEADERS)
        script = _SCRIPT.read_text(encoding="utf-8")
        return web.Response(
            text=script, content_type="application/javascript", headers=self._SECURITY_HEADERS
        )
