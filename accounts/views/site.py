"""The site's own settings, and the icons and manifest that follow from them, and pictures."""

from functools import lru_cache

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control

from accounts import logos, services
from accounts.forms import SiteForm
from accounts.models import Picture, SiteSettings
from common.errors import NotFound

# The header's and the page's colours in tokens.css.
THEME_COLOUR, BACKGROUND_COLOUR = "#2e2119", "#f5f0e7"


def site(request: HttpRequest) -> HttpResponse:
    administrator = services.require_administrator(services.signed_in_user(request))
    chosen = services.site_settings()
    initial = {"name": chosen.name, "visitors_play": chosen.visitors_play}
    form = SiteForm(request.POST or None, request.FILES or None, initial=initial)
    # Who may sign up decides this too, and the choice is kept for when anybody may again.
    form.fields["visitors_play"].disabled = bool(chosen.invitation)
    if form.is_valid():
        services.edit_site(administrator, **form.changes)
        messages.success(request, _("Saved."))
        return redirect("accounts:site")
    context = {"form": form, "invitation": services.invitation_path()}
    return render(request, "accounts/site.html", context)


def sign_up_policy(request: HttpRequest) -> HttpResponse:
    administrator = services.require_administrator(services.signed_in_user(request))
    if request.method == "POST":
        services.set_sign_up(administrator, by_invitation=request.POST.get("who") == "invited")
    return redirect(f"{reverse('accounts:site')}#sign-up")


def icon(request: HttpRequest, name: str) -> HttpResponse:
    if name not in logos.ICONS:
        raise NotFound(_("There is no such icon."))
    version = services.branding().logo_version
    response = HttpResponse(_drawn(name, version), "image/png")
    if request.GET.get("v") == version != "":
        patch_cache_control(response, public=True, max_age=365 * 24 * 3600, immutable=True)
    else:
        patch_cache_control(response, public=True, max_age=3600)
    return response


@lru_cache(maxsize=2 * len(logos.ICONS))
def _drawn(name: str, version: str) -> bytes:
    logo = SiteSettings.objects.values_list("logo", flat=True).first() if version else None
    usual = settings.ASSETS_DIR / "static" / "img" / "icon.png"
    return logos.icon_from(bytes(logo) if logo else usual.read_bytes(), name)


def picture(request: HttpRequest, id: str) -> HttpResponse:
    found = Picture.objects.filter(pk=id).first()
    if found is None:
        raise NotFound(_("There is no such picture."))
    response = HttpResponse(bytes(found.webp), "image/webp")
    # Not in a proxy, where it would outlast its removal.
    patch_cache_control(response, private=True, max_age=365 * 24 * 3600, immutable=True)
    return response


def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(services.branding().small_icon)


@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    brand = services.branding()
    icons = [
        {
            "src": brand.icons[name],
            "sizes": "{0}x{0}".format(logos.ICONS[name][0]),
            "type": "image/png",
            "purpose": purpose,
        }
        for name, purpose in (("192", "any"), ("512", "any"), ("maskable", "maskable"))
    ]
    described = {
        "id": "/",
        "start_url": "/",
        "name": brand.name,
        "short_name": brand.name,
        "description": _("Backgammon for your club"),
        "display": "standalone",
        "theme_color": THEME_COLOUR,
        "background_color": BACKGROUND_COLOUR,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")
