from django.urls import path

from . import views

app_name = "demo"
urlpatterns = [path("manage/demo/", views.manage, name="manage")]
