from django.http import HttpResponse
from django.shortcuts import render

from forecasting.outlook import current_outlook
from resort.core.access import StaffRequest, needs
from resort.core.roles import Right


@needs(Right.SEE_FORECAST)
def forecast_page(request: StaffRequest) -> HttpResponse:
    return render(
        request, "forecasting/forecast.html", {"outlook": current_outlook(request.house.business_date)}
    )
