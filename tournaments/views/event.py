"""The pages of one tournament."""

from typing import Any
from urllib.parse import urlencode

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.services import player_of, signed_in_player
from clubs import services as clubs
from common.errors import Conflict, Invalid, NotFound
from common.links import share_url
from common.middleware import zone_in
from common.paging import page_of
from common.sorting import in_order
from tournaments import services
from tournaments.fields import add_named, typed_newcomer
from tournaments.models import Entry, Leg, Pairing, Tournament
from tournaments.presenting import Card, layouts
from tournaments.presenting.arranging import Arrangement, arrangements
from tournaments.presenting.draw import Draw, OwnDraw
from tournaments.rulings.play_off import RecordPlayOff
from tournaments.services import arenas, calling, entries, ladders, rosters
from tournaments.services.arranging.availability import note_zone
from tournaments.subjects import ENTRY, PAIRING, TOURNAMENT

from .arranging import arranging_context
from .ladders import ladder_context
from .offers import offers
from .parts import EventParts
from .teams import match_context, refused_team, team_context

_DESKS_AT_ONCE = 128
MEMBERS_OFFERED = 1000


def event_context(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """What each of an event's pages needs."""
    me, parts = player_of(request), EventParts(tournament)
    return {
        "tournament": tournament,
        "parts": parts,
        "draw": parts.draw,
        "directs": clubs.directs(tournament.club, me),
        "mine": parts.draw.entry_of(me),
    }


def _own(draw: Draw, me: Player | None) -> dict[str, Any]:
    mine, is_paged = draw.entry_of(me), len(draw.seen.field.entrants) > layouts.TABLE_ROWS
    cards = draw.next_of(mine)
    arranged = arrangements((card for card in cards if card.is_live and card.by_agreement), me)
    others = [card for card in cards if not (card.is_live and card.by_agreement)]
    team = draw.team_of(mine)
    ahead = draw.next_of(team)[:3] if draw.tournament.has_boards else []
    return {
        "mine": mine,
        "my_cards": others,
        "my_arrangements": arranged,
        "is_paged": is_paged,
        "my_team": team,
        "may_re_enter": mine in draw.re_entrants,
        "in_arena": arenas.takes_entries(draw.tournament),
        "my_team_cards": [card for card in ahead if not (card.boards and cards)],
    }


def _known(tournament: Tournament) -> dict[str, Any]:
    """Whom a director is likely to add: the club's members, and the bots."""
    present = Q(entry__status=Entry.Status.ENTERED) | Q(entry__left_at__isnull=False)
    players = Player.objects.exclude(
        pk__in=tournament.members.filter(present, until=None).values("player")
    )
    members = players.filter(memberships__club=tournament.club).order_by("search_key")
    return {
        "members": in_order(members.values_list("name", flat=True)[:MEMBERS_OFFERED]),
        "member_count": members.count(),
        "bots": players.filter(kind=Player.Kind.BOT, ratings__club=None).order_by("ratings__value"),
    }


def detail(request: HttpRequest, pk: str) -> HttpResponse:
    me = player_of(request)
    tournament = services.find_tournament(pk, me)
    if me and tournament.seeds and request.GET.get("only") == "mine":
        parts = EventParts(tournament, OwnDraw(tournament, me))
        own = {"tournament": tournament, "parts": parts, **_own(parts.draw, me)}
        return render(request, "tournaments/only_mine.html", own)
    context = event_context(request, tournament)
    parts, draw, mine = context["parts"], context["draw"], context["mine"]
    if me and mine and tournament.is_over_days:
        note_zone(me, zone_in(request.COOKIES))
    if tournament.is_standing:
        context |= ladder_context(request, draw, me, context["directs"]) | _own(draw, me)
        context |= _known(tournament) if context["directs"] else {}
        return render(request, "tournaments/ladder.html", context)
    if not draw.is_preview:
        if page := request.GET.get("page"):
            table = reverse("tournaments:standings", args=[pk])
            path = request.path if parts.leads_with_table else table
            if page == "mine" or path == table:
                number = layouts.page_with(draw, mine) if page == "mine" else page
                return redirect(f"{path}?{urlencode({'page': number})}#standings")
        return render(request, "tournaments/detail.html", context | _own(draw, me))
    context |= {
        "ineligible": parts.ineligible,
        "my_team": draw.team_of(mine),
        "own_place": next((each for each in draw.everyone if each.player == me), None),
        "draft": refused_team(request) or {"people": "" if context["directs"] else str(me)},
        "obstacle": me and entries.obstacle_to_entering(tournament, me),
        "can_check_in": tournament.check_in and entries.check_in_is_open(tournament),
    }
    if context["directs"] and tournament.is_open:
        context |= _known(tournament) | parts.entrants(request.GET)
        context["offers"] = offers(request, TOURNAMENT, tournament, directs=True, seen=None)
    return render(request, "tournaments/open.html", context)


@login_required
def console(request: HttpRequest, pk: str) -> HttpResponse:
    director = signed_in_player(request)
    tournament = services.find_tournament(pk, director)
    clubs.require_director(tournament.club, director)
    if not tournament.started_at:
        return redirect(tournament)
    context = event_context(request, tournament)
    draw = context["draw"]
    under_way = draw.cards_for(draw.fixtures.under_way)
    urgent = {c.fixture.key: c for c in under_way if c.is_live and is_urgent(c)}
    playing = [fixture for fixture in draw.live if fixture.key not in urgent]
    page = page_of(playing, request.GET.get("page"), _DESKS_AT_ONCE)
    offered = offers(request, TOURNAMENT, tournament, directs=True, seen=draw.seen)
    ties = [offer for offer in offered if offer.id.startswith(RecordPlayOff.name)]
    context |= _known(tournament) | {
        "honours": layouts.honours(draw),
        "urgent": arrangements(urgent.values(), None),
        "page": page,
        "desks": _desks(arrangements(draw.cards_for(page.items), None), len(playing)),
        "latest": draw.cards_for(draw.fixtures.decided[:5]),
        "play_offs": ties,
        "lining_up": draw.cards_for(draw.fixtures.lining_up[:_DESKS_AT_ONCE]),
        "offers": offered[len(ties) :],
    }
    return render(request, "tournaments/console.html", context)


def is_urgent(card: Card) -> bool:
    return card.needs_ruling or card.is_overdue or (card.is_late and not card.by_agreement)


def _desks(shown: list[Arrangement], total: int) -> list[tuple[str, int, list[Arrangement]]]:
    """A page of the console's pairings under their headings, each with its count."""
    playing: list[Arrangement] = []
    unarranged: list[Arrangement] = []
    scheduled: list[Arrangement] = []
    waiting: list[Arrangement] = []
    for each in shown:
        card = each.card
        if card.hold:
            waiting.append(each)
        elif card.open_match or card.reporter or not card.by_agreement:
            playing.append(each)
        else:
            (scheduled if card.scheduled_at else unarranged).append(each)
    scheduled.sort(key=lambda each: each.card.row.scheduled_at)
    playing.sort(key=lambda each: each.card.table or 0)
    groups = {_("Playing now"): playing, _("Waiting"): waiting}
    groups |= {_("No time agreed"): unarranged, _("Scheduled"): scheduled}
    return [
        (title, total if len(group) == len(shown) else len(group), group)
        for title, group in groups.items()
        if group
    ]


def tab(request: HttpRequest, pk: str, name: str) -> HttpResponse:
    """The standings, rounds or rules of an event that has started."""
    tournament = services.find_tournament(pk, player_of(request))
    if not tournament.started_at:
        return redirect(tournament)
    return render(request, f"tournaments/{name}.html", event_context(request, tournament))


def log(request: HttpRequest, pk: str) -> HttpResponse:
    tournament = services.find_tournament(pk, player_of(request))
    return render(request, "tournaments/log.html", event_context(request, tournament))


def wall(request: HttpRequest, pk: str) -> HttpResponse:
    tournament = services.find_tournament(pk, player_of(request))
    context = event_context(request, tournament) | wall_code(request, tournament.get_absolute_url())
    return render(request, "tournaments/wall.html", context)


def wall_code(request: HttpRequest, path: str) -> dict[str, str]:
    """A page's address, and its QR code."""
    url = share_url(request, path)
    return {"url": url, "code": segno.make(url, micro=False).svg_data_uri(border=2, light="#fff")}


def sheet(request: HttpRequest, pk: str) -> HttpResponse:
    context = event_context(request, services.find_tournament(pk, player_of(request)))
    draw = context["draw"]
    rounds, page = layouts.rounds_to_print(draw, request.GET.get("page"))
    context |= {
        "brackets": layouts.brackets(draw),
        "groups": layouts.group_tables(draw),
        "rounds": rounds,
        "page": page,
        "table": layouts.overall(draw),
    }
    return render(request, "tournaments/sheet.html", context)


def pairing(request: HttpRequest, pk: int) -> HttpResponse:
    me = player_of(request)
    pairing = services.find_pairing(pk, me)
    context = event_context(request, pairing.tournament)
    card = context["draw"].card(pk)
    prefetch_related_objects([pairing], "legs__match__result__winner")
    if card.is_team_match:
        offered = offers(request, PAIRING, pairing, directs=context["directs"], seen=card.seen)
        context |= {"pairing": pairing, "card": card, "offers": offered, "version": card.version}
        context |= match_context(context["draw"], pairing, card, me)
        return render(request, "tournaments/team_match.html", context)
    side = pairing.side_of(me)
    seated, own = side is not None, None if side is None else card.sides[side].entry
    if me and (seated or context["directs"]) and len(pairing.sides) == 2:
        context |= arranging_context(request, me, pairing, card)
    offered = offers(request, PAIRING, pairing, directs=context["directs"], seen=card.seen)
    elsewhere = card.is_over_the_board or pairing.tournament.takes_reports(pairing.put_off)
    reportable = seated and elsewhere and card.status != "playing"
    reportable = reportable and not (card.hold and not card.by_agreement)
    playable = len(pairing.sides) == 2 and not pairing.is_settled and pairing.tournament.is_running
    legs = pairing.legs.all()
    theirs = next((c for c in card.statements if seated and c.by.entry != own), None)
    answering = theirs and not pairing.disputed
    context |= {
        "pairing": pairing,
        "may_give_result": playable and (context["directs"] or (reportable and not answering)),
        "theirs": theirs,
        "in_the_way": _in_the_way(pairing, me) if card.waits_for else (),
        "card": card,
        "seated": seated,
        "own": own,
        "may_take_back": side == 0 and ladders.can_take_back(pairing),
        "legs": [(leg, _confirmation(pairing, leg, me)) for leg in legs if leg.receipt_id],
        "offers": offered,
        "version": card.version,
    }
    return render(request, "tournaments/pairing.html", context)


def _in_the_way(pairing: Pairing, me: Player | None) -> list[Pairing]:
    visible = calling.in_the_way(pairing).filter(tournament__in=Tournament.objects.visible_to(me))
    return list(visible.select_related("tournament"))


def _confirmation(pairing: Pairing, leg: Leg, me: Player | None) -> str:
    """Whether a player's word on a director's result is `wanted` or `given`; else empty."""
    seat = leg.match.seat_of(me)
    if seat is None or seat != pairing.side_of(me) or pairing.ruling or not leg.can_be_confirmed:
        return ""
    return "given" if seat in leg.confirmed_by else "wanted"


def entry(request: HttpRequest, pk: int) -> HttpResponse:
    entry = services.find_entry(pk, player_of(request))
    context = event_context(request, entry.tournament)
    draw = context["draw"]
    if entry.player.is_team:
        context |= team_context(draw, entry, player_of(request))
    elif draw.is_preview:
        return redirect(entry.team or entry.tournament)
    if draw.is_preview:
        return render(request, "tournaments/entry.html", context | {"entry": entry})
    if context["directs"]:
        context |= _known(entry.tournament)
    context |= {
        "entry": entry,
        "cards": draw.cards_of(entry),
        "figures": layouts.figures_of(draw, entry),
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
    listed = entry.roster if entry.team else entry.tournament.entries.in_the_draw()
    order: list[Entry] = [each for each in listed if each.plays]
    if entry in order[1:]:
        position = order.index(entry)
        order.insert(position - 1, order.pop(position))
    if entry.team:
        rosters.put_in_order(director, entry.team, players=order)
        return redirect(entry.team)
    services.place_seeds(director, entry.tournament, players=order)
    return redirect(f"{entry.tournament.get_absolute_url()}#entry-{pk}")
