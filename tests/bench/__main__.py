"""`make bench`, or some of it: `make bench ONLY="load records"`. Linux only."""

import asyncio
import sys

from tests.bench import (
    advice,
    charts,
    daily,
    endgames,
    load,
    mentions,
    moments,
    ratio,
    records,
    review,
    size,
    soak,
    startup,
)

BENCHES = {
    "load": load,
    "ratio": ratio,
    "soak": soak,
    "startup": startup,
    "size": size,
    "records": records,
    "review": review,
    "advice": advice,
    "endgames": endgames,
    "charts": charts,
    "daily": daily,
    "mentions": mentions,
    "moments": moments,
}

sys.stdout.reconfigure(line_buffering=True)
for name in sys.argv[1:] or BENCHES:
    print(f"\n{BENCHES[name].__doc__}")
    asyncio.run(BENCHES[name].run())
