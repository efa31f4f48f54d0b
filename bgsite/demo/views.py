from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.services import require_administrator, signed_in_user
from analysis.evaluator import engine_installed
from clubs.services import directs
from common.errors import Conflict, Invalid, NotFound
from common.tasks import enqueue

from . import building, playing, removing, tasks
from .models import Demo


@login_required
def manage(request: HttpRequest) -> HttpResponse:
    user = require_administrator(signed_in_user(request))
    if request.method == "POST":
        try:
            match request.POST.get("do"):
                case "add":
                    building.want(user)
                    enqueue(tasks.build)
                case "include":
                    building.include(user)
                case "remove":
                    left = removing.remove(user.player if "mine" in request.POST else None)
                    messages.success(request, str(left))
                case _:
                    raise Invalid(_("Choose to add the demo or to remove it."))
        except (Conflict, NotFound) as refusal:
            messages.error(request, refusal.detail)
        return redirect("demo:manage")
    demo = Demo.objects.select_related("club").first()
    context: dict[str, object] = {"demo": demo, "installed": engine_installed()}
    if demo and demo.is_ready and demo.club:
        context |= {
            "directs": directs(demo.club, user.player),
            "night": demo.events.filter(format="consolation").first(),
            "open": demo.events.filter(format="double_elimination", status="open").first(),
            "sample": demo.uploads.filter(owner=user.player)
            .values_list("files__match", flat=True)
            .first(),
            "exhibition": playing.exhibition(),
            "challenge": playing.open_challenge(),
        }
    return render(request, "demo/manage.html", context)
