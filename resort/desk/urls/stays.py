"""Changing a stay, by its pages or on the tape chart."""

from django.urls import path

from resort.desk.views import check_out, reservation, reservation_dates, stay_actions, stay_change, tape_chart

urlpatterns = [
    path("reservations/<int:pk>/add-room/", stay_change.add_room_page, name="add_room"),
    path("reservations/<int:pk>/dates/", reservation_dates.dates_page, name="change_dates"),
    path("reservations/stays/<int:pk>/change/", stay_change.change_page, name="change_stay"),
    path("reservations/stays/<int:pk>/card/", reservation.registration_card, name="registration_card"),
    path("reservations/stays/<int:pk>/check-out/", check_out.check_out_page, name="check_out"),
    path("reservations/stays/<int:pk>/<slug:name>/", stay_actions.stay_action, name="stay_action"),
    path("tape/", tape_chart.tape_page, name="tape"),
    path("tape/data/", tape_chart.tape_data, name="tape_data"),
    path("tape/assign/", tape_chart.tape_assign, name="tape_assign"),
    path("tape/stays/<int:pk>/", tape_chart.tape_move, name="tape_move"),
]
