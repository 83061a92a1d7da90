"""The limits where only a person's own install brings the app. Breaking one fails the test."""

from tests.loopback.channels import DM, GROUP_DM

TOKEN_SECONDS = 15 * 60
FOLLOW_UPS = 5
IN_SERVER, IN_BOTS_DM, IN_CHAT = 0, 1, 2


class Breach(Exception):
    """Discord would refuse this call with that status and code, and count it towards a ban."""

    def __init__(self, what, status, code):
        super().__init__(what)
        self.status, self.code = status, code


def where(channel, user, permissions):
    """The fields of an interaction that say where it was made, by whom, and whose install it is."""
    owners = {"0": str(channel.guild_id)}
    if channel.installer:
        owners = {"1": str(channel.installer)}
    fields = {"authorizing_integration_owners": owners}
    if channel.type not in (DM, GROUP_DM):
        member = {"user": user, "roles": [], "flags": 0, "permissions": str(permissions)}
        return fields | {"context": IN_SERVER, "guild_id": str(channel.guild_id), "member": member}
    with_friends = channel.installer and not channel.bots_own
    return fields | {"context": IN_CHAT if with_friends else IN_BOTS_DM, "user": user}


def check_channel_call(channel):
    if channel.installer and not channel.bots_own:
        raise Breach("a channel call where the bot is no member", 403, 50001)


def check_token_call(channel, interaction, now, *, follow_up):
    if not channel.installer:
        return
    if now - interaction.made_at > TOKEN_SECONDS:
        raise Breach("a call with a dead token", 401, 50027)
    if follow_up:
        interaction.follow_ups += 1
        if interaction.follow_ups > FOLLOW_UPS:
            raise Breach("a sixth follow-up", 400, 40094)
