from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.models import Player, User
from accounts.registry import merge_players
from accounts.services import player_of, require_player, signed_in_player, visitor_in
from analysis.evaluator import engine_installed
from bots import visiting
from bots.levels import BY_NAME, LEVELS, nearest_level
from common.forms import refusals_on
from common.limits import address_of
from games.forms import TermsForm
from games.services import challenge
from games.views import to_the_board
from ratings.queries import rating_of


class BotForm(TermsForm):
    bot = forms.ChoiceField(
        choices=[(name, name) for name in BY_NAME], error_messages={"required": _("Choose a bot.")}
    )
    tutored = forms.BooleanField(
        label=_("With the tutor"),
        required=False,
        help_text=_("Hints, and a warning before a blunder. Unrated, and left out of your PR."),
    )

    @property
    def terms(self) -> dict[str, Any]:
        # The page hides the choice of a rated match from those who choose the tutor.
        terms, tutored = super().terms, self.cleaned_data["tutored"]
        return {**terms, "tutored": tutored, "rated": terms["rated"] and not tutored}


def choose_a_bot(request: HttpRequest) -> HttpResponse:
    me, installed = player_of(request), engine_installed()
    form = BotForm(request.POST or None, initial={"clock": "none", **_likely_choice(me)})
    if installed and form.is_valid():
        with refusals_on(form):
            bot = require_player(form.cleaned_data["bot"])
            return to_the_board(challenge(signed_in_player(request), bot, **form.terms))
    context = {"form": form, "levels": LEVELS, "installed": installed}
    return render(request, "bots/list.html", context)


def _likely_choice(me: Player | None) -> dict[str, Any]:
    """The bot and terms that the player chose last, or else the level nearest to their own."""
    last = (
        me
        and me.challenges.filter(seats__player__kind=Player.Kind.BOT).order_by("created_at").last()
    )
    if last:
        chosen = {name: getattr(last, name) for name in ("length", "variant", "rated", "tutored")}
        return {**chosen, "bot": last.players[1].name, "cube": last.state.rules.cube}
    rating = rating_of(me).value if me else 0
    return {"bot": nearest_level(rating).name}


@require_POST
def visit(request: HttpRequest) -> HttpResponse:
    """An easy game in one click, with an account or without."""
    tutored = "tutored" in request.POST
    if me := player_of(request):
        return to_the_board(visiting.start_easy_game(me, tutored=tutored))
    return to_the_board(
        visiting.start_or_resume(request.session, address_of(request), tutored=tutored)
    )


def keep_visitors_games(request: HttpRequest, user: User, **signal: Any) -> None:
    """Called for every way of signing in, signing up among them."""
    if visitor := visitor_in(request.session):
        merge_players(visitor, user.player)
        line = _("What you played as a visitor is now in your account.")
        messages.success(request, line, fail_silently=True)
