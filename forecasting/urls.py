from django.urls import path

from forecasting import views
from forecasting.series.views import data, studies

urlpatterns = [
    path("forecast/", views.forecast_page, name="forecast"),
    path("forecast/studies/", studies.study_list, name="studies"),
    path("forecast/studies/compare/", studies.new_comparison, name="new_comparison"),
    path("forecast/studies/scenario/", studies.new_scenario, name="new_scenario"),
    path("forecast/studies/<int:pk>/", studies.study_page, name="study"),
    path("forecast/data/", data.data_page, name="series_data"),
    path("forecast/data/series/<int:pk>/", data.edit_page, {"is_event": False}, name="edit_series"),
    path("forecast/data/events/<int:pk>/", data.edit_page, {"is_event": True}, name="edit_event"),
]
