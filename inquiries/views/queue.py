from django.http import HttpResponse
from django.shortcuts import redirect, render

from inquiries.forms import InquiryForm, QueueFilter
from inquiries.handling import record_inquiry
from inquiries.intake.polling import failing_sources
from inquiries.models import Inquiry
from inquiries.queue import NEEDS_ANSWER, by_priority, model_basis, open_inquiries
from inquiries.results import median_reply_hours
from resort.core.access import StaffRequest, needs
from resort.core.paging import page_of
from resort.core.roles import Right


@needs(Right.SEE_INQUIRIES)
def inquiry_list(request: StaffRequest) -> HttpResponse:
    house, filters = request.house, QueueFilter(request.GET)
    queue = by_priority(open_inquiries(house), house)
    tabs = {
        "unanswered": ("To answer", queue.filter(NEEDS_ANSWER)),
        "answered": ("Waiting for the guest", queue.exclude(NEEDS_ANSWER)),
        "all": ("All", Inquiry.objects.order_by("-received_at", "-id")),
    }
    tab = request.GET["show"] if request.GET.get("show") in tabs else "unanswered"
    context = {
        "tabs": {key: label for key, (label, _) in tabs.items()},
        "tab": tab,
        "filters": filters,
        "sources": open_inquiries(house)
        .exclude(source="")
        .order_by("source")
        .values_list("source", flat=True)
        .distinct(),
        "page": page_of(
            filters.apply(tabs[tab][1], request.user, house).defer("message").select_related("assigned_to"),
            request,
        ),
        "basis": model_basis(),
        "reply_hours": median_reply_hours(),
        "failing": failing_sources(),
    }
    return render(request, "inquiries/list.html", context)


@needs(Right.ANSWER_INQUIRIES)
def new_inquiry(request: StaffRequest) -> HttpResponse:
    form = InquiryForm(request.POST or None, house=request.house)
    if form.is_valid():
        inquiry = record_inquiry(**form.cleaned_data, user=request.user)
        return redirect("draft_offers" if "draft" in request.POST else "inquiry", inquiry.pk)
    return render(request, "inquiries/new.html", {"form": form})
