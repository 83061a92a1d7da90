"""A tournament whose threads Discord will not make waits for a while, and is then called off."""

CALLED_OFF = "I could not make its threads"


async def start_while_threads_fail(club, **error):
    await club.command(club.ann, "tournament")
    for person in club.people[:4]:
        await club.press(person, club.table, "Join")
    club.env.inject_error("POST", "*/threads", times=None, **error)
    await club.press(club.ann, club.table, "Start")


async def wait_minutes(club, minutes):
    for _ in range(2 * minutes):
        await club.wait(30)


async def test_ten_minutes_of_refused_threads_call_a_tournament_off(club):
    await start_while_threads_fail(club, status=403, code=50013)
    await wait_minutes(club, 8)
    assert CALLED_OFF not in club.table
    await wait_minutes(club, 2)
    assert CALLED_OFF in club.table

    assert "Join" in (await club.command(club.bob, "tournament")).buttons


async def test_a_failure_that_may_pass_never_calls_it_off(club):
    await start_while_threads_fail(club, status=503)
    await wait_minutes(club, 12)
    assert not club.threads()
    club.env.backend.faults.clear()
    await wait_minutes(club, 1)
    assert CALLED_OFF not in club.table
    assert len(club.threads()) == 1
