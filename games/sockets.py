"""Live play and watching."""

import time

from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from accounts.models import Player
from accounts.sockets import Socket, bearer_token
from common.api import sentence
from common.errors import Forbidden, Invalid, Refusal
from common.live import Message
from common.live.threads import attempt, in_thread, write
from games import presenting, services
from games.api.serializers import read_action
from games.engine.actions import Via
from games.heartbeat import taking_a_move
from games.services import challenges, chat, readiness


class MatchSocket(Socket):
    """Sends a match's state and takes its actions. With `?room=1`, also presence and chat."""

    sequence = -1
    is_over = False
    has_started = False

    async def admit(self) -> None:
        self.match_id = self.scope["url_route"]["kwargs"]["match_id"]
        self.sociable = self.query("room") == ["1"]
        self.on_page = bearer_token(self.scope) is None
        match = await in_thread(services.find_match, self.match_id, self.player)
        self.seat = match.seat_of(self.player)
        self.seated = [player.pk for player in match.players]
        self.bots = [player.is_bot for player in match.players]
        self.room = match.topic
        self.listen(match.topic)
        if match.club_id:
            self.listen(f"club.{match.club_id}")

    async def greet(self) -> None:
        await self.send_fresh_state()
        if self.sociable:
            await self.send_chat()
        if self.sociable and self.is_over and self.seat is not None:
            rematch = await in_thread(challenges.offered_rematch, self.match_id)
            await self.send_json(presenting.rematch_offer(rematch))

    async def part(self) -> None:
        if self.seat is not None and not self.has_started:
            await attempt(readiness.check_presence, self.match_id)

    async def from_client(self, message: Message) -> None:
        match message.get("type"):
            case "ping":
                pong = {"type": "pong", "server_time": time.time(), "sequence": self.sequence}
                await self.send_json(pong)
            case "sync":
                await self.send_fresh_state()
            case _ if self.player is None:
                raise Forbidden(_("Sign in first."), code="not_authenticated")
            case "chat":
                await self.say(self.player, str(message.get("text", "")), message.get("key"))
            case "away" if self.seat is not None:
                await write(readiness.step_away, self.match_id, self.seat)
            case _:
                await self.act(self.player, message)

    async def act(self, player: Player, message: Message) -> None:
        try:
            action = {**read_action(message), "on_page": self.on_page, "arrived": timezone.now()}
        except ValidationError as error:
            raise Invalid(sentence(error.detail)) from error
        via = Via.PAGE if self.on_page else Via.TOKEN
        with taking_a_move():
            state = await write(services.act, self.match_id, player, via=via, **action)
        # The hub brings the same state, unless it is down.
        await self.send_news(state)

    async def say(self, author: Player, text: str, key: object) -> None:
        """A line with a `key` is answered, by the line or by a refusal that has the key."""
        try:
            line = await in_thread(services.say, self.match_id, author, text, str(key or ""))
        except Refusal as refusal:
            error = {"type": "error", "code": refusal.code, "detail": refusal.detail}
            await self.send_json({**error, "key": str(key)} if key else error)
            return
        if key:
            await self.send_chat(only=line.pk)

    async def from_hub(self, message: Message) -> None:
        match message["type"]:
            case "state":
                await self.send_news(presenting.seen_from(message, self.seat))
            case _ if not self.sociable:
                pass
            case "chat":
                await self.send_chat(only=message["id"])
            case "presence":
                await self.send_presence(message["present"])
            case "rematch" if self.seat is not None:
                await self.send_json(message)

    async def send_news(self, state: Message) -> None:
        # Commits are published from several threads, so one can overtake another.
        if state["sequence"] <= self.sequence:
            return
        was_over = self.is_over
        await self.send_state(state)
        if self.is_over and not was_over and self.sociable:
            await self.send_chat()

    async def send_fresh_state(self) -> None:
        def load() -> Message:
            return presenting.state_for(services.find_match(self.match_id, self.player), self.seat)

        await self.send_state(await in_thread(load))

    async def send_state(self, state: Message) -> None:
        self.sequence = max(self.sequence, state["sequence"])
        self.has_started = state["status"] != "waiting"
        self.is_over = state["status"] in ("finished", "cancelled")
        await self.send_json({"type": "state", **state})

    async def send_chat(self, only: int | None = None) -> None:
        if lines := await in_thread(chat.lines_for, self.match_id, self.player, only):
            await self.send_json({"type": "chat", "lines": lines})

    async def send_presence(self, present: list[int | None]) -> None:
        players = [bot or pk in present for pk, bot in zip(self.seated, self.bots, strict=True)]
        spectators = len(set(present) - {None, *self.seated}) + present.count(None)
        await self.send_json({"type": "presence", "players": players, "spectators": spectators})
