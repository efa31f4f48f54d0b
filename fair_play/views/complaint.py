"""Reporting a player, with the line of chat that gave cause."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.services import require_player, signed_in_player
from common.forms import refusals_on
from fair_play import complaints
from fair_play.forms import ComplaintForm
from games.services.chat import quote
from messaging import services as messaging
from moderation import services
from moderation.notices import moderators_over
from tournaments.services.arranging import thread


@login_required
def complain(request: HttpRequest, name: str) -> HttpResponse:
    me, subject = signed_in_player(request), require_player(name)
    quoted = quote(request.GET.get("line", ""), subject, me)
    quoted = quoted or thread.quote(request.GET.get("thread", ""), subject, me)
    quoted = quoted or messaging.quote(request.GET.get("message", ""), subject, me)
    named = request.GET.get("match", "")
    matches = complaints.matches_to_report(me, subject, named)
    form = ComplaintForm(request.POST or None, matches, initial={"match": named})
    if form.is_valid():
        with refusals_on(form):
            match = form.cleaned_data.get("match")
            complaints.complain(me, subject, form.cleaned_data["text"], quoted, match)
            if form.cleaned_data["block"]:
                services.block(me, subject)
            if match and match.club and match.club.directors().exclude(pk=subject.pk).exists():
                line = _("Thank you. The event’s directors and the moderators have your report.")
                messages.success(request, line)
            elif moderators_over(subject).exists():
                messages.success(request, _("Thank you. The moderators have your report."))
            else:
                line = _("Your report is kept, but the site has no other moderator to read it yet.")
                messages.warning(request, line)
            return redirect(subject)
    return render(
        request, "fair_play/complaint.html", {"form": form, "player": subject, "quote": quoted}
    )
