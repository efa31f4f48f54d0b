"""Actions, and the kinds of thing that they are done to."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar

from rest_framework.serializers import Serializer

from accounts.models import Player
from common.api import validated

from .fields import Field, Values

S = TypeVar("S")


class Action(ABC, Generic[S]):
    """One person's doing of one thing. A subclass's docstring describes it in the API."""

    name: ClassVar[str]
    """The last part of its address."""
    fields: ClassVar[dict[str, Field]] = {}
    deletes: ClassVar[bool] = False

    def __init__(self, actor: Player, subject: S) -> None:
        self.actor, self.subject = actor, subject
        # What a page says afterwards, and where it goes if not to the usual place.
        self.message = self.onward = ""

    @classmethod
    def all_fields(cls) -> dict[str, Field]:
        return cls.fields

    @classmethod
    @cache
    def body(cls) -> type[Serializer[Any]]:
        declared = {
            k: v for name, each in cls.all_fields().items() for k, v in each.in_api(name).items()
        }
        return type(f"{cls.__name__}BodySerializer", (Serializer,), declared)

    def perform(self, data: Any) -> None:
        """Do it, given a body as the API takes it."""
        self.run(validated(self.body(), data))

    def values(self, body: Values) -> dict[str, Any]:
        return {name: each.value(name, body, self) for name, each in self.fields.items()}

    @abstractmethod
    def run(self, body: Values) -> None: ...


A = TypeVar("A", bound=type[Action[Any]])


@dataclass(frozen=True)
class Subject:
    """A kind of thing that actions are done to."""

    name: str
    path: str
    find: Callable[[Any, Player | None], Any]
    page: Callable[[Any], str] = lambda thing: thing.get_absolute_url()
    """Where a refusal is shown."""
    onward: Callable[[Any, Player], str] = lambda thing, actor: ""
    """Where to go afterwards instead, unless the form says."""
    actions: dict[str, type[Action[Any]]] = field(default_factory=dict)

    def register(self, action: A) -> A:
        self.actions[action.name] = action
        return action

    def offer(self, name: str, service: Callable[..., Any], /, **fields: Field) -> None:
        """An action that only calls `service(actor, subject, **values)`."""

        def run(action: Action[Any], body: Values) -> None:
            service(action.actor, action.subject, **action.values(body))

        title = f"{self.name} {name}".title().replace("-", "").replace(" ", "")
        parts = {"name": name, "fields": fields, "run": run, "__doc__": service.__doc__}
        self.register(type(title, (Action,), parts))
