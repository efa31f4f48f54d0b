"""Reporting a player, with the line of chat that gave cause."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import services
from accounts.forms import ReportForm
from common.forms import refusals_on
from games.services.chat import quote


@login_required
def report(request: HttpRequest, name: str) -> HttpResponse:
    me, subject = services.signed_in_player(request), services.require_player(name)
    quoted = quote(request.GET.get("line", ""), subject, me)
    form = ReportForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            services.report(me, subject, form.cleaned_data["text"], quoted)
            if form.cleaned_data["block"]:
                services.block(me, subject)
            if services.moderators_over(subject).exists():
                messages.success(request, _("Thank you. The moderators have your report."))
            else:
                line = _("Your report is kept, but the site has no other moderator to read it yet.")
                messages.warning(request, line)
            return redirect(subject)
    return render(
        request, "players/report.html", {"form": form, "player": subject, "quote": quoted}
    )
