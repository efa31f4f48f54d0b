"""The pages for typing a match in."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.services import preferences_of, signed_in_player
from analysis.api.transcriptions import TranscriptionSerializer
from analysis.forms import TranscriptionForm
from analysis.services import transcriptions as drafts
from analysis.tasks import analyse_queued_matches
from common.forms import refusals_on
from common.tasks import enqueue


@login_required
def transcriptions(request: HttpRequest) -> HttpResponse:
    """The query can fill the form in, as a pairing's page does."""
    me = signed_in_player(request)
    initial = {"first": me.name, "played_on": timezone.localdate(), **request.GET.dict()}
    form = TranscriptionForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            return redirect(drafts.start_transcription(me, **form.cleaned_data))
    context = {"form": form, "drafts": me.transcriptions.all()}
    return render(request, "analysis/transcriptions.html", context)


@login_required
def transcription(request: HttpRequest, id: int) -> HttpResponse:
    me = signed_in_player(request)
    draft = drafts.find_transcription(me, id)
    if "delete" in request.POST:
        drafts.delete_transcription(draft)
        return redirect("analysis:transcriptions")
    if request.method == "POST":
        match = drafts.finish_transcription(draft)
        enqueue(analyse_queued_matches)
        return redirect("analysis:replay", match.pk)
    look = {**preferences_of(me), "bottom": 0}
    context = {"draft": draft, "data": {"draft": TranscriptionSerializer(draft).data, "look": look}}
    return render(request, "analysis/transcription.html", context)
