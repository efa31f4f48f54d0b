from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.services import player_of, require_player, signed_in_player
from analysis.evaluator import engine_installed
from bots.levels import BY_NAME, LEVELS
from common.forms import refusals_on
from games.forms import TermsForm
from games.services import challenge
from games.views import to_the_board
from ratings.queries import rating_of


class BotForm(TermsForm):
    bot = forms.ChoiceField(
        choices=[(name, name) for name in BY_NAME], error_messages={"required": _("Choose a bot.")}
    )


def choose_a_bot(request: HttpRequest) -> HttpResponse:
    me, installed = player_of(request), engine_installed()
    # The form opens on the level nearest to the player's own.
    rating = rating_of(me).value if me else 0
    nearest = min(LEVELS, key=lambda level: abs(level.rating - rating))
    form = BotForm(request.POST or None, initial={"bot": nearest.name, "clock": "none"})
    if installed and form.is_valid():
        with refusals_on(form):
            bot = require_player(form.cleaned_data["bot"])
            return to_the_board(challenge(signed_in_player(request), bot, **form.terms))
    context = {"form": form, "levels": LEVELS, "installed": installed}
    return render(request, "bots/list.html", context)
