"""The tables of what was reported, filed and exported, and their settings."""

from compliance.models import accounting, e_invoices, guest_statistics, police, registration_forms

__all__ = ["accounting", "e_invoices", "guest_statistics", "police", "registration_forms"]
