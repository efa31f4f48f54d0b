from django.urls import path

from activity.api import views

urlpatterns = [
    path("me/notifications/", views.MyNotifications.as_view()),
    path("me/channels/", views.MyChannels.as_view()),
    path("me/devices/", views.MyDevices.as_view()),
    path("me/devices/<number:pk>/", views.OneDevice.as_view()),
    path("push-key/", views.PushKey.as_view()),
]
