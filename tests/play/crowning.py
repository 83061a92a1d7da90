"""Quick tournaments, for tests of what follows one."""

from tests.play.scenes import one_card_each


async def start(club, people, **options):
    await club.command(club.ann, "tournament", hands=1, **options)
    for person in people:
        await club.press(person, club.table, "Join")
    with one_card_each():
        await club.press(club.ann, club.table, "Start")


async def first_seat_wins(club, thread):
    with club.inside(thread):
        winner = club.person(club.state.seats[0].user_id)
        await club.press(winner, await club.press(winner, club.table, "My hand"), "3♥")
    return winner


async def crown(club, people, **options):
    await start(club, people, **options)
    return await first_seat_wins(club, club.threads()[-1])


async def edit_role(club, role_id, **changes):
    club.env.backend.edit_role(club.guild.id, role_id, changes)
    await club.env.settle()
