from django.urls import path

from truco.web.learn import views

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("rules/order/", views.card_order, name="card-order"),
    path("rules/first-hand/", views.first_hand, name="first-hand"),
]
