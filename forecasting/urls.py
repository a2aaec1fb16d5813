"""The addresses of the forecast pages, the studies and the recommendations."""

from django.urls import path, register_converter

from forecasting.series.views import data, studies
from forecasting.views import (
    action_dates,
    backtest,
    budget,
    group_request,
    night,
    outlook,
    overbooking,
    recommendation_decisions,
    recommendation_record,
    recommendation_settings,
    recommendations,
    searches,
)
from resort_core.web.url_converters import DayConverter

register_converter(DayConverter, "day")

urlpatterns = [
    path("forecast/", outlook.forecast_page, name="forecast"),
    path("forecast/actions/", action_dates.actions_page, name="action_dates"),
    path("forecast/pickup/", outlook.pickup_page, name="pickup"),
    path("forecast/parts/", outlook.parts_page, name="forecast_parts"),
    path("forecast/staffing/", outlook.staffing_page, name="staffing"),
    path("forecast/record/", outlook.record_page, name="track_record"),
    path("forecast/backtest/", backtest.backtest_page, name="backtest"),
    path("forecast/backtest/start/", backtest.start_backtest, name="start_backtest"),
    path("forecast/budget/", budget.budget_page, name="budget"),
    path("forecast/searches/", searches.searches_page, name="site_searches"),
    path("forecast/groups/", group_request.request_page, name="group_request"),
    path("forecast/groups/<int:pk>/", group_request.block_page, name="block_worth"),
    path("forecast/overbooking/", overbooking.overbooking_page, name="overbooking"),
    path("forecast/nights/<day:day>/", night.night_page, name="night"),
    path("forecast/studies/", studies.study_list, name="studies"),
    path("forecast/studies/compare/", studies.new_comparison, name="new_comparison"),
    path("forecast/studies/scenario/", studies.new_scenario, name="new_scenario"),
    path("forecast/studies/<int:pk>/", studies.study_page, name="study"),
    path("forecast/data/", data.data_page, name="series_data"),
    path("forecast/data/series/<int:pk>/", data.edit_page, {"is_event": False}, name="edit_series"),
    path("forecast/data/events/<int:pk>/", data.edit_page, {"is_event": True}, name="edit_event"),
    path("rates/recommendations/", recommendations.list_page, name="recommendations"),
    path("rates/recommendations/record/", recommendation_record.record_page, name="recommendation_record"),
    path(
        "rates/recommendations/decisions/",
        recommendation_decisions.decisions_page,
        name="recommendation_decisions",
    ),
    path(
        "rates/recommendations/settings/",
        recommendation_settings.settings_page,
        name="recommendation_settings",
    ),
]
