from django.urls import path

from truco.web.profile import views

urlpatterns = [
    path("stats/", views.page, name="stats"),
    path("stats/report/", views.report, name="stats-report"),
    path("stats/import/", views.import_profile, name="stats-import"),
    path("stats/export/", views.export_profile, name="stats-export"),
]
