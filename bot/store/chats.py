"""The records of a chat, which is a DM or a group DM.

A chat keeps them just as a server does. Its `guild_id` is its channel's id with a minus sign, so
it can never be a server's, and the id alone says which of the two it is.
"""


def guild_id_of_chat(channel_id: int) -> int:
    return -channel_id


def guild_id_of_own_dm(user_id: int) -> int:
    """The id of someone's DM with the bot. It is made from theirs, so that erasure can find it."""
    return -user_id


def is_chat(guild_id: int) -> bool:
    return guild_id < 0
