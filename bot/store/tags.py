"""Recognising someone who asked to be forgotten, without keeping who they are."""

from hashlib import blake2s


def tag_of(user_id: int, scope_id: int) -> int:
    """A 16-bit number for one person within one game or server.

    It is enough to keep a kick or a penalty in force when they come back. It does not say who
    they are, since one Discord user in 65,536 has the same tag.
    """
    return int.from_bytes(blake2s(f"{scope_id} {user_id}".encode(), digest_size=2).digest())
