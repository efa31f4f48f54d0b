from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.services import signed_in_player
from activity import services
from common.paging import page_of


@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    player = signed_in_player(request)
    page = page_of(player.notifications.for_wording(), request.GET.get("page"), 50)
    services.mark_read(player)
    return render(request, "activity/inbox.html", {"page": page})
