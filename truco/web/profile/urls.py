from django.urls import path, re_path

from truco.web.profile import backup, views

urlpatterns = [
    path("stats/", views.page, name="stats"),
    path("stats/report/", views.report, name="stats-report"),
    path("stats/import/", views.import_profile, name="stats-import"),
    path("stats/export/", views.export_profile, name="stats-export"),
    re_path(rf"^backup/\d{{1,5}}/(?P<name>{'|'.join(backup.PARTS)})$", backup.part),
]
