from accounts.models import Player
from activity.notices import Notice


class Birthday(Notice, kind="toy.birthday"):
    sentence = "%(player)s is %(age)s today. There is cake at %(subject)s."
    player: Player
    age: int

    def readers(self):
        return Player.objects.filter(memberships__club=self.subject)

    def key(self):
        return f"birthday.{self.player.pk}"
