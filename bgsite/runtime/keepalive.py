"""Uvicorn's sockets, pinged only once they have fallen silent.

Its own are pinged regardless, which in a live match is nearly a ping and a pong for each action.
"""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class QuietProtocol(WebSocketsSansIOProtocol):
    def send_receive_event_to_app(self) -> None:
        if self.ping_timer is not None:
            self.ping_timer.cancel()
            self.schedule_ping()
        super().send_receive_event_to_app()
