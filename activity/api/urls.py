from django.urls import path

from activity.api import views

urlpatterns = [path("me/notifications/", views.MyNotifications.as_view())]
