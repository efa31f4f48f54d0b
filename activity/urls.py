from django.urls import path

from activity import views

app_name = "activity"
urlpatterns = [
    path("inbox/", views.inbox, name="inbox"),
    path("settings/notifications/", views.notification_settings, name="settings"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
    path("service-worker.js", views.service_worker, name="service_worker"),
]
