"""The pages of one tournament."""

from typing import Any
from urllib.parse import urlencode

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.services import player_of, signed_in_player
from clubs import services as clubs
from common.errors import Conflict, Invalid, NotFound
from common.links import share_url
from common.paging import page_of
from tournaments import services
from tournaments.draws import TieBreak
from tournaments.fields import add_named, typed_newcomer
from tournaments.models import Entry, Leg, Pairing, Tournament
from tournaments.presenting import Draw, layouts
from tournaments.presenting.log import LogLine
from tournaments.rulings.announce import Announcement
from tournaments.rulings.play_off import RecordPlayOff
from tournaments.services import entries
from tournaments.services.seeding import event_ratings
from tournaments.subjects import ENTRY, PAIRING, TOURNAMENT

from .offers import offers


def _context(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """What the head of each of these pages needs."""
    me, draw = player_of(request), Draw(tournament)
    mine = draw.entry_of(me)
    return {
        "tournament": tournament,
        "draw": draw,
        "directs": clubs.directs(tournament.club, me),
        "mine": mine,
        "my_cards": [
            card
            for card in draw.cards_of(mine if mine and mine.is_in else None)
            if card.id and card.status in ("pending", "ready", "playing")
        ],
        "announcement": tournament.facts.filter(kind=Announcement.kind).first(),
        "honours": layouts.honours(draw),
    }


def _with_draw(request: HttpRequest, tournament: Tournament, wanted: str = "") -> dict[str, Any]:
    context = _context(request, tournament)
    draw = context["draw"]
    rounds, numbers = layouts.rounds(draw, wanted or request.GET.get("round", ""))
    return context | {
        "brackets": layouts.brackets(draw),
        "rounds": rounds,
        "round_numbers": numbers,
        "groups": layouts.group_tables(draw),
        "table": layouts.overall(draw),
    }


def _known(draw: Draw) -> dict[str, Any]:
    """Whom a director is likely to add: the club's members, and the bots."""
    present = [entry.player.pk for entry in draw.everyone if entry.is_in or entry.has_left]
    players = Player.objects.exclude(pk__in=present)
    return {
        "members": players.filter(memberships__club=draw.tournament.club).order_by("search_key"),
        "bots": players.filter(kind=Player.Kind.BOT, ratings__club=None).order_by("ratings__value"),
    }


def detail(request: HttpRequest, pk: str) -> HttpResponse:
    me = player_of(request)
    tournament = services.find_tournament(pk, me)
    context = _with_draw(request, tournament)
    draw = context["draw"]
    if not draw.is_preview:
        return render(request, "tournaments/detail.html", context)
    everyone = draw.everyone
    ratings = event_ratings(
        tournament.club, [e.player for e in everyone], online=tournament.is_online
    )
    listed = (
        draw.field
        if tournament.seeding == Tournament.Seeding.RATING
        else [e for e in everyone if e.is_in]
    )
    listed = listed + [entry for entry in everyone if not entry.is_in]
    context |= {
        "entrants": [(entry, ratings[entry.player.pk]) for entry in listed],
        "ineligible": entries.ineligible(tournament, everyone) if tournament.is_open else {},
        "obstacle": me and entries.obstacle_to_entering(tournament, me),
        "can_check_in": tournament.check_in and entries.check_in_is_open(tournament),
    }
    if context["directs"] and tournament.is_open:
        context |= _known(draw)
        context["offers"] = offers(request, TOURNAMENT, tournament, directs=True, seen=None)
    return render(request, "tournaments/open.html", context)


@login_required
def console(request: HttpRequest, pk: str) -> HttpResponse:
    director = signed_in_player(request)
    tournament = services.find_tournament(pk, director)
    clubs.require_director(tournament.club, director)
    if not tournament.seeds:
        return redirect(tournament)
    context = _with_draw(request, tournament)
    draw = context["draw"]
    settled = [card for card in draw.cards if card.status == "finished"]
    offered = offers(request, TOURNAMENT, tournament, directs=True, seen=draw.seen)
    ties = [offer for offer in offered if offer.id.startswith(RecordPlayOff.name)]
    context |= _known(draw) | {
        "urgent": [card for card in draw.live if card.needs_ruling or card.is_late],
        "playing": [card for card in draw.live if not (card.needs_ruling or card.is_late)],
        "latest": sorted(settled, key=lambda card: card.legs[-1].receipt_id if card.legs else 0)[
            :-6:-1
        ],
        "play_offs": ties,
        "wants_scores": TieBreak.DIFFERENCE in tournament.spec.tie_breaks,
        "offers": offered[len(ties) :],
    }
    return render(request, "tournaments/console.html", context)


def log(request: HttpRequest, pk: str) -> HttpResponse:
    tournament = services.find_tournament(pk, player_of(request))
    page = page_of(tournament.log, request.GET.get("page"), 100)
    context = {"page": page, "lines": [LogLine.of(fact) for fact in page.items]}
    return render(request, "tournaments/log.html", _context(request, tournament) | context)


def wall(request: HttpRequest, pk: str) -> HttpResponse:
    tournament = services.find_tournament(pk, player_of(request))
    url = share_url(request, tournament.get_absolute_url())
    code = segno.make(url, micro=False).svg_data_uri(border=2, light="#fff")
    return render(
        request,
        "tournaments/wall.html",
        _with_draw(request, tournament) | {"url": url, "code": code},
    )


def sheet(request: HttpRequest, pk: str) -> HttpResponse:
    tournament = services.find_tournament(pk, player_of(request))
    return render(request, "tournaments/sheet.html", _with_draw(request, tournament, "all"))


def pairing(request: HttpRequest, pk: int) -> HttpResponse:
    me = player_of(request)
    pairing = services.find_pairing(pk, me)
    context = _context(request, pairing.tournament)
    card = context["draw"].card(pk)
    prefetch_related_objects([pairing], "legs__match__result__winner")
    offered = offers(request, PAIRING, pairing, directs=context["directs"], seen=card.seen)
    seated = pairing.side_of(me) is not None
    reportable = seated and (card.is_over_the_board or card.by_agreement) and not card.open_match
    playable = len(pairing.sides) == 2 and not pairing.is_settled and pairing.tournament.is_running
    legs = pairing.legs.all()
    theirs = next((c for c in card.statements if seated and c.by.entry != context["mine"]), None)
    answering = theirs and not pairing.disputed
    context |= {
        "pairing": pairing,
        "may_give_result": playable and (context["directs"] or (reportable and not answering)),
        "theirs": theirs,
        "card": card,
        "seated": seated,
        "legs": [(leg, _confirmation(pairing, leg, me)) for leg in legs if leg.receipt_id],
        "offers": offered,
        "version": card.version,
    }
    return render(request, "tournaments/pairing.html", context)


def _confirmation(pairing: Pairing, leg: Leg, me: Player | None) -> str:
    """Whether a player's word on a director's result is `wanted` or `given`; else empty."""
    seat = leg.match.seat_of(me)
    if seat is None or seat != pairing.side_of(me) or pairing.ruling or not leg.can_be_confirmed:
        return ""
    return "given" if seat in leg.confirmed_by else "wanted"


def entry(request: HttpRequest, pk: int) -> HttpResponse:
    entry = services.find_entry(pk, player_of(request))
    context = _context(request, entry.tournament)
    draw = context["draw"]
    if draw.is_preview:
        return redirect(entry.tournament)
    if context["directs"]:
        context |= _known(draw)
    tables = [*layouts.group_tables(draw), layouts.overall(draw)]
    rows = [(t, row) for t in tables if t for row in t.rows if row.entry == entry and row.figures]
    context |= {
        "entry": entry,
        "cards": draw.cards_of(entry),
        "figures": [
            each for t, row in rows for each in zip(t.tie_breaks, row.figures, strict=True)
        ],
        "offers": offers(request, ENTRY, entry, directs=context["directs"], seen=draw.seen),
        "version": entry.version,
    }
    return render(request, "tournaments/entry.html", context)


@require_POST
@login_required
def add(request: HttpRequest, pk: str) -> HttpResponse:
    director = signed_in_player(request)
    tournament = services.find_tournament(pk, director)
    name = request.POST.get("who", "").strip()
    try:
        if "everybody" in request.POST:
            entries.add_members(director, tournament)
        else:
            who = typed_newcomer(tournament, name, "as_guest" in request.POST)
            add_named(director, tournament, **who)
    except (Invalid, Conflict, NotFound) as refusal:
        messages.error(request, refusal.detail)
        return redirect(f"{tournament.get_absolute_url()}?{urlencode({'adding': name})}")
    return redirect(
        tournament.get_absolute_url() + ("?adding=" if "typed" in request.POST else "#add")
    )


@require_POST
@login_required
def move_up(request: HttpRequest, pk: int) -> HttpResponse:
    director = signed_in_player(request)
    entry = services.find_entry(pk, director)
    order: list[Entry] = [e for e in entry.tournament.entries.all() if e.is_in]
    if entry in order[1:]:
        position = order.index(entry)
        order.insert(position - 1, order.pop(position))
    services.place_seeds(director, entry.tournament, players=order)
    return redirect(f"{entry.tournament.get_absolute_url()}#entry-{pk}")
