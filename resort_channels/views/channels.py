"""The list of channels, and each one's state."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from resort_channels.models import Channel
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs


@needs(Right.SEE_RESERVATIONS)
def channels_page(request: StaffRequest) -> HttpResponse:
    return render(request, "channels/channels.html", {"channels": Channel.objects.all()})


@needs(Right.SEE_RESERVATIONS)
def channel_page(request: StaffRequest, pk: int) -> HttpResponse:
    return render(request, "channels/channels.html", {"channels": [get_object_or_404(Channel, pk=pk)]})
