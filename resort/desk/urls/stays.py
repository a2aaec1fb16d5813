"""Changing a stay, by its pages or on the tape chart."""

from django.urls import path

from resort.desk.views import actions, changing, departure, reservation, reservation_dates, tape

urlpatterns = [
    path("reservations/<int:pk>/add-room/", changing.add_room_page, name="add_room"),
    path("reservations/<int:pk>/dates/", reservation_dates.dates_page, name="change_dates"),
    path("reservations/stays/<int:pk>/change/", changing.change_page, name="change_stay"),
    path("reservations/stays/<int:pk>/card/", reservation.registration_card, name="registration_card"),
    path("reservations/stays/<int:pk>/check-out/", departure.check_out_page, name="check_out"),
    path("reservations/stays/<int:pk>/<slug:name>/", actions.stay_action, name="stay_action"),
    path("tape/", tape.tape_page, name="tape"),
    path("tape/data/", tape.tape_data, name="tape_data"),
    path("tape/assign/", tape.tape_assign, name="tape_assign"),
    path("tape/stays/<int:pk>/", tape.tape_move, name="tape_move"),
]
