from getpass import getuser
from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts import services
from accounts.models import User


class Command(changepassword.Command):
    help = "Give an account a new password, which ends its logins and its API tokens."

    def handle(self, *args: Any, **options: Any) -> str | None:
        done = super().handle(*args, **options)
        services.shut_out_others(User.objects.get(username=options["username"] or getuser()))
        return done
