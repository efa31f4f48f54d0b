"""The lessons, in order. Progress is stored by slug, so a slug never changes."""

from . import basics, contact, stakes

LESSONS = {
    lesson.slug: lesson
    for lesson in (
        basics.BOARD,
        basics.AIM,
        basics.MOVING,
        contact.BLOCKS,
        contact.HITTING,
        contact.BEARING_OFF,
        stakes.CUBE,
        stakes.SCORING,
        stakes.MATCH,
    )
}
