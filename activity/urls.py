from django.urls import path

from activity import views

app_name = "activity"
urlpatterns = [path("inbox/", views.inbox, name="inbox")]
