"""What the world's player has studied, and a complaint about their match."""

from analysis import services
from analysis.deepening import Level
from analysis.services import collections, transcriptions
from fair_play import complaints
from games.formats import Diagram


def studies_of(world):
    player, opening, text = world.people["P"], Diagram(dice=(3, 1)), world.club.name
    collection = collections.create_collection(player, text, world.club)
    draft = transcriptions.start_transcription(player, text, "Rival", 3, event=text)
    complaints.complain(world.people["M"], player, text, match=world.match)
    return {
        "match_report": world.match.complaints.get().pk,
        "evaluation": services.request_evaluation(player, opening, Level.STANDARD).pk,
        "collection": collection.pk,
        "saved": collections.save_position(player, collection, opening, text).pk,
        "draft": transcriptions.add_entry(draft, "31 8/5 6/5").pk,
    }
