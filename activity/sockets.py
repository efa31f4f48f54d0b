from django.utils.translation import gettext as _

from accounts.sockets import Socket
from common.errors import Forbidden
from common.live import RESYNC, Message


class InboxSocket(Socket):
    """Sends each line that reaches a player's inbox, and `resync` if some may have been lost."""

    greeted = False

    async def admit(self) -> None:
        if self.player is None or self.player.user_id is None:
            raise Forbidden(_("Sign in first."))
        self.listen(f"live.player.{self.player.pk}")

    async def greet(self) -> None:
        if self.greeted:
            await self.send_json(RESYNC)
        self.greeted = True

    async def from_hub(self, message: Message) -> None:
        if message["type"] == "activity":
            await self.send_json(message)
