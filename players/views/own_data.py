import json
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts import registry
from accounts.forms import PasswordCheckForm
from accounts.services import HELD_FOR, branding, signed_in_user
from common.forms import refusals_on
from common.limits import Limit

COPIES = Limit("copies", 5, 3600)


@login_required
def download(request: HttpRequest) -> FileResponse:
    user = signed_in_user(request)
    COPIES.count(user.pk)
    file = TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115  (the response closes it)
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        data = registry.export_data(user.player)
        archive.writestr("account.json", json.dumps(data, cls=DjangoJSONEncoder, indent=1))
        for path, text in registry.export_files(user.player):
            archive.writestr(path, text)
    file.seek(0)
    name = f"{slugify(branding().name, allow_unicode=True)}-{user.username}.zip"
    return FileResponse(file, as_attachment=True, filename=name)


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = PasswordCheckForm(user, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            registry.delete_account(user.player)
            logout(request)
            messages.success(request, _("Your account has been deleted."))
            return redirect("home")
    return render(request, "accounts/delete.html", {"form": form, "held_days": HELD_FOR.days})
