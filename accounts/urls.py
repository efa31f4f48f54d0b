from django.urls import path

from accounts.views import own, signing, site

app_name = "accounts"
urlpatterns = [
    path("signup/", signing.sign_up, name="sign_up"),
    path("signin/", signing.SignIn.as_view(), name="sign_in"),
    path("signout/", signing.SignOut.as_view(), name="sign_out"),
    path("setup/<slug:token>/", signing.setup, name="setup"),
    path("reset/", signing.AskForReset.as_view(), name="reset"),
    path("reset/<uidb64>/<token>/", signing.ConfirmReset.as_view(), name="reset_confirm"),
    path("settings/", own.settings, name="settings"),
    path("settings/profile/", own.profile, name="profile"),
    path("settings/password/", signing.ChangePassword.as_view(), name="change_password"),
    path("settings/tokens/", own.tokens, name="tokens"),
    path("settings/bot/", own.mark_as_bot, name="mark_as_bot"),
    path("manage/site/", site.site, name="site"),
    path("manage/sign-up/", site.sign_up_policy, name="sign_up_policy"),
    path("icons/<slug:name>.png", site.icon, name="icon"),
    path("pictures/<slug:id>.webp", site.picture, name="picture"),
    path("favicon.ico", site.favicon),
    path("manifest.webmanifest", site.manifest, name="manifest"),
]
