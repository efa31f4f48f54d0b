from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.services import require_player, signed_in_player
from activity import services as activity
from common.forms import refusals_on
from common.paging import page_of
from common.requests import is_seen
from messaging import services
from messaging.forms import MessageForm
from messaging.models import Message
from messaging.notices import chat_topic, conversation_key
from tournaments.views.event import event_context

_ON_A_PAGE = 50
_NAMES_OFFERED = 500


@login_required
def conversations(request: HttpRequest) -> HttpResponse:
    me = signed_in_player(request)
    if name := request.GET.get("to", "").strip():
        return redirect("messaging:conversation", require_player(name).name)
    page = page_of(services.latest_messages(me), request.GET.get("page"), _ON_A_PAGE)
    fellows = Player.objects.filter(
        memberships__club__in=me.memberships.values("club"), user__is_active=True
    ).exclude(pk=me.pk)
    context = {
        "page": page,
        "conversations": services.as_conversations(me, page.items),
        "names": fellows.order_by("name")
        .values_list("name", flat=True)
        .distinct()[:_NAMES_OFFERED],
    }
    return render(request, "messaging/conversations.html", context)


@login_required
def conversation(request: HttpRequest, name: str) -> HttpResponse:
    me, other = signed_in_player(request), require_player(name)
    context = {
        "other": other,
        "obstacle": services.obstacle_to_writing(me, other),
        "is_blocked": me.blocks.filter(blocked=other).exists(),
        "topic": f"player.{me.pk}",
    }
    write, key = partial(services.write_to, me, other), conversation_key(other.pk)
    return _thread(request, "conversation", services.between(me, other), write, key, context)


@login_required
def chat(request: HttpRequest, pk: str) -> HttpResponse:
    me = signed_in_player(request)
    tournament = services.find_chat(pk, me)
    topic, write = chat_topic(tournament), partial(services.say_in_chat, me, pk)
    context = event_context(request, tournament) | {"topic": topic}
    return _thread(request, "chat", services.chat_for(tournament, me), write, topic, context)


def _thread(
    request: HttpRequest,
    template: str,
    lines: QuerySet[Message],
    write: Callable[[str], object],
    key: str,
    context: dict[str, Any],
) -> HttpResponse:
    form = MessageForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            write(form.cleaned_data["text"])
            return redirect(f"{request.path}#id_text")
    if is_seen(request):
        activity.mark_read(signed_in_player(request), key)
    page = page_of(lines, request.GET.get("page"), _ON_A_PAGE)
    return render(request, f"messaging/{template}.html", context | {"form": form, "page": page})


@require_POST
@login_required
def remove(request: HttpRequest, pk: str, line: int) -> HttpResponse:
    services.remove_from_chat(signed_in_player(request), pk, line)
    return redirect("messaging:chat", pk)
