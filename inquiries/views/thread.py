"""An inquiry's messages on a page, and how far the clerk has read them."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from inquiries.models import Inquiry, Message
from resort_core.web.request_values import id_in


def thread_context(inquiry: Inquiry) -> dict[str, Any]:
    """For inquiries/thread.html. The page's forms send `read` back."""
    thread = list(inquiry.messages.select_related("mail").defer("mail__file"))
    incoming = [message for message in thread if message.way == Message.Way.IN]
    is_in_thread = any(
        message.text.startswith(inquiry.message) or message.subject == inquiry.message for message in incoming
    )
    return {
        "thread": thread,
        "shows_message": bool(inquiry.message) and not is_in_thread,
        "read": thread[-1].pk if thread else 0,
    }


def read_in(request: HttpRequest) -> int | None:
    return id_in(request, "read") if "read" in request.POST else None


def back_to_queue(request: HttpRequest, inquiry: Inquiry) -> HttpResponse:
    """Unless the inquiry has a message that the clerk has not been shown."""
    if not inquiry.reopened_at:
        return redirect("inquiries")
    messages.warning(request, "A message came in meanwhile, so this stays in the queue.")
    return redirect(inquiry)
