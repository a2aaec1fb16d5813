from django.contrib import messages
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from inquiries.forms import InquiryForm
from inquiries.handling import Mark, mark_inquiry, record_inquiry
from inquiries.models import Inquiry
from inquiries.queue import by_priority, model_basis, open_inquiries
from resort.core import audit
from resort.core.access import StaffRequest, needs
from resort.core.paging import page_of
from resort.core.roles import Right


@needs(Right.SEE_INQUIRIES)
def inquiry_list(request: StaffRequest) -> HttpResponse:
    queue = by_priority(open_inquiries(request.house), request.house)
    tabs = {
        "unanswered": ("To answer", queue.filter(answered_at=None)),
        "answered": ("Waiting for the guest", queue.exclude(answered_at=None)),
        "all": ("All", Inquiry.objects.order_by("-received_at", "-id")),
    }
    tab = request.GET.get("show", "")
    tab = tab if tab in tabs else "unanswered"
    context = {
        "tabs": {key: label for key, (label, _) in tabs.items()},
        "tab": tab,
        "page": page_of(tabs[tab][1], request),
        "basis": model_basis(),
    }
    return render(request, "inquiries/list.html", context)


@needs(Right.ANSWER_INQUIRIES)
def new_inquiry(request: StaffRequest) -> HttpResponse:
    form = InquiryForm(request.POST or None)
    if form.is_valid():
        return redirect("inquiry", record_inquiry(**form.cleaned_data, user=request.user).pk)
    return render(request, "form_page.html", {"title": "New inquiry", "form": form, "two_columns": True})


@needs(Right.SEE_INQUIRIES)
def inquiry_page(request: StaffRequest, pk: int) -> HttpResponse:
    inquiry = get_object_or_404(Inquiry, pk=pk)
    others = Inquiry.objects.filter(guest_key=inquiry.guest_key).exclude(guest_key="").exclude(pk=pk)
    context = {
        "inquiry": inquiry,
        "is_open": open_inquiries(request.house).filter(pk=pk).exists(),
        "others": others.order_by("-received_at")[:10],
        "trail": audit.trail(inquiry),
        "basis": model_basis(),
    }
    return render(request, "inquiries/inquiry.html", context)


@needs(Right.ANSWER_INQUIRIES)
@require_POST
def mark(request: StaffRequest, pk: int) -> HttpResponse:
    inquiry, chosen = get_object_or_404(Inquiry, pk=pk), request.POST.get("mark", "")
    if chosen not in list(Mark):
        return HttpResponseBadRequest(f"The mark is one of: {', '.join(Mark)}.")
    mark_inquiry(inquiry, Mark(chosen), user=request.user)
    messages.success(request, f"The inquiry of {inquiry} is marked as {chosen}.")
    return redirect("inquiries")
