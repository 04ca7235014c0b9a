from django.urls import path

from truco.web.groups import counter, views

urlpatterns = [
    path("counter/", counter.page, name="counter"),
    path("counter/<str:code>/", counter.page, name="counter-tv"),
    path("g/", views.index, name="groups"),
    path("g/portraits.svg", views.portraits, name="portraits"),
    path("g/new/", views.found),
    path("g/import/", views.take_file),
    path("g/<str:code>/", views.page, name="group"),
    path("g/<str:code>/tv/", views.page, {"tv": True}, name="group-tv"),
    path("g/<str:code>/import/", views.take_file),
    path("g/<str:code>/export/", views.export),
]
