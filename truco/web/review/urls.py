from django.urls import path

from truco.web.review import views

urlpatterns = [
    path("review/", views.page, name="review"),
    path("review/analyse/", views.analyse, name="review-analyse"),
]
