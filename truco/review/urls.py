from django.urls import path

from truco.review.views import review, stats

urlpatterns = [
    path("review/", review.page, name="review"),
    path("review/analyse/", review.analyse, name="review-analyse"),
    path("stats/", stats.page, name="stats"),
    path("stats/report/", stats.report, name="stats-report"),
    path("stats/import/", stats.import_profile, name="stats-import"),
    path("stats/export/", stats.export_profile, name="stats-export"),
]
