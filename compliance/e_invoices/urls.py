"""The addresses of an invoice's page and files, and of the e-invoices' pages."""

from django.urls import path

from compliance.e_invoices.views import e_invoice, invoice, period

urlpatterns = [
    path("billing/invoices/<int:pk>/", invoice.invoice_page, name="invoice"),
    path("billing/invoices/<int:pk>.pdf", invoice.invoice_pdf, name="invoice_pdf"),
    path("billing/invoices/<int:pk>/mail/", invoice.mail_invoice, name="mail_invoice"),
    path("billing/invoices/<int:pk>/<slug:slug>.xml", e_invoice.e_invoice_xml, name="e_invoice_xml"),
    path("billing/invoices/<int:pk>/e-invoice/", e_invoice.make_e_invoice, name="make_e_invoice"),
    path("billing/invoices/<int:pk>/recipient/", e_invoice.recipient_page, name="e_invoice_recipient"),
    path("billing/e-invoices/", period.e_invoice_list, name="e_invoices"),
    path("billing/e-invoices/zip/", period.e_invoice_zip, name="e_invoice_zip"),
    path("billing/e-invoices/files/<int:pk>/", e_invoice.fatturapa_file, name="fatturapa_file"),
    path("settings/fatturapa/", e_invoice.fatturapa_settings, name="fatturapa_settings"),
]
