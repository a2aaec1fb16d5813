from io import BytesIO

from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from resort.core import outbox
from resort.core.access import StaffRequest, needs
from resort.core.paging import page_of
from resort.core.roles import Right


@needs(Right.SEE_MAIL)
def outbox_page(request: StaffRequest) -> HttpResponse:
    mails = outbox.readable().defer("file", "body").order_by("-id")
    context = {"page": page_of(mails, request), "sends_mail": settings.SENDS_MAIL}
    return render(request, "outbox/list.html", context)


@needs(Right.SEE_MAIL)
def mail_page(request: StaffRequest, pk: int) -> HttpResponse | FileResponse:
    mail = get_object_or_404(outbox.readable(), pk=pk)
    if request.method == "POST":
        outbox.try_again(mail)
        messages.success(request, "It will be tried again now.")
        return redirect("mail", pk)
    if "file" in request.GET and mail.file_name:
        return FileResponse(BytesIO(mail.file), filename=mail.file_name)
    return render(request, "outbox/mail.html", {"mail": mail, "sends_mail": settings.SENDS_MAIL})
