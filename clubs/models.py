from django.contrib.contenttypes.fields import GenericRelation
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Picture, Player
from activity.models import Receiver, facts_about_it
from common import markdown


def new_invitation() -> str:
    return get_random_string(20)


class ClubQuerySet(models.QuerySet["Club"]):
    def visible_to(self, player: Player | None) -> "ClubQuerySet":
        """A private club's members, events and results are for its members alone."""
        if player is None:
            return self.filter(private=False)
        joined = Membership.objects.filter(player=player).values("club")
        return self.filter(Q(private=False) | Q(pk__in=joined))

    def without_owner(self) -> "ClubQuerySet":
        """Those whose owner has deleted their account, or is suspended."""
        owners = Membership.objects.filter(role=Membership.Role.OWNER, player__user__is_active=True)
        return self.exclude(pk__in=owners.values("club"))


class Club(models.Model):
    class Joining(models.TextChoices):
        OPEN = "open", _("Anyone can join")
        REQUEST = "request", _("On request")
        INVITATION = "invitation", _("By invitation")

    class Colour(models.TextChoices):
        GREEN = "green", _("Green")
        TEAL = "teal", _("Teal")
        NAVY = "navy", _("Navy")
        PLUM = "plum", _("Plum")
        WINE = "wine", _("Wine")
        RUST = "rust", _("Rust")
        WALNUT = "walnut", _("Walnut")
        SLATE = "slate", _("Slate")

    name = models.CharField(_("name"), max_length=80)
    slug = models.SlugField(max_length=60, unique=True)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    joining = models.CharField(_("joining"), max_length=10, choices=Joining, default=Joining.OPEN)
    private = models.BooleanField(_("private"), default=False)
    colour = models.CharField(_("colour"), max_length=8, choices=Colour, default=Colour.GREEN)
    logo = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="+")
    # The rules of its rating list.
    starting_rating = models.PositiveSmallIntegerField(
        _("starting rating"),
        default=1500,
        validators=[MinValueValidator(500), MaxValueValidator(3000)],
    )
    newcomer_boost = models.BooleanField(default=True)
    # The secret in the link that admits whoever holds it.
    invitation = models.CharField(max_length=40, default=new_invitation)
    created_at = models.DateTimeField(default=timezone.now)

    facts = facts_about_it()
    # Its chat groups too.
    webhooks = GenericRelation(Receiver, "owner_id", "owner_type")

    objects = ClubQuerySet.as_manager()

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.CheckConstraint(
                condition=~Q(private=True, joining="open"), name="private_club_is_not_open"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    def directors(self) -> models.QuerySet[Player]:
        directing = self.memberships.exclude(role=Membership.Role.MEMBER)
        return Player.objects.filter(pk__in=directing.values("player"))

    def clean(self) -> None:
        # What anybody may join, anybody may see.
        if self.private and self.joining == self.Joining.OPEN:
            self.joining = self.Joining.REQUEST

    @property
    def invitation_path(self) -> str:
        return f"{self.get_absolute_url()}?invitation={self.invitation}"

    @property
    def topic(self) -> str:
        """Where the sockets of the club's matches hear that fewer people may now watch."""
        return f"club.{self.pk}"


class Membership(models.Model):
    class Role(models.TextChoices):
        OWNER = "owner", _("Owner")
        DIRECTOR = "director", _("Director")
        MEMBER = "member", _("Member")

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.MEMBER)
    # Both come from a director's lists, and serve only to know the member again in the next one.
    known_as = models.CharField(max_length=80, blank=True)
    email = models.EmailField(blank=True)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.player} in {self.club}"

    @property
    def directs(self) -> bool:
        return self.role != self.Role.MEMBER

    @property
    def description(self) -> str:
        """For a director, who must tell two members of one name apart."""
        kind = _("guest") if self.player.is_guest else _("account")
        details = [str(kind), self.email, date_format(self.joined_at, gettext("j M Y"))]
        return f"{self.player} ({', '.join(filter(None, details))})"


class Application(models.Model):
    """Half of a membership: a player's request, or a director's invitation."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="applications")
    player = models.ForeignKey(Player, models.CASCADE, related_name="applications")
    invited = models.BooleanField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_application")]

    def __str__(self) -> str:
        return f"{self.player} to {self.club}"


class Removal(models.Model):
    """A director removed this player, so only a director lets them in again.

    One who is `banned` cannot even ask, and cannot enter the club's events.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="removals")
    player = models.ForeignKey(Player, models.CASCADE, related_name="removals")
    banned = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_removal")]

    def __str__(self) -> str:
        return f"{self.player} from {self.club}"


class NewsPost(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="news")
    author = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(_("title"), max_length=120)
    text = models.TextField(_("text"), max_length=10_000)
    created_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(null=True)

    facts = facts_about_it()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("clubs:post", args=[self.club.slug, self.pk])

    @property
    def html(self) -> str:
        return markdown.as_html(self.text)

    @property
    def topic(self) -> str:
        return f"news.{self.pk}"
