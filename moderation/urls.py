from django.urls import path

from moderation import views

app_name = "moderation"
urlpatterns = [
    path("players/<str:name>/block/", views.block, name="block"),
    path("manage/people/", views.people, name="people"),
    path("manage/people/<str:name>/", views.person, name="person"),
    path("manage/reports/", views.complaints, name="complaints"),
    path("manage/reports/<number:id>/close/", views.close_complaint, name="close_complaint"),
]
