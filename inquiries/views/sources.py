"""The mailbox and the portals from which requests come."""

from django.http import HttpResponse
from django.shortcuts import render

from inquiries.intake.mailbox_poll import mailbox_state
from inquiries.intake.schedule import portals
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs


@needs(Right.MANAGE_PROPERTY)
def source_list(request: StaffRequest) -> HttpResponse:
    return render(request, "inquiries/sources.html", {"mailbox": mailbox_state(), "portals": portals()})
