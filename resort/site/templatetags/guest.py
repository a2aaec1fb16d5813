"""Formatting for guest pages, in their language."""

from decimal import Decimal

from django import template

from online.translations import own_text
from resort_core import guest_formats

register = template.Library()


@register.simple_tag(takes_context=True)
def price(context: template.Context, amount: Decimal) -> str:
    return guest_formats.money(amount, context["hotel"].currency)


@register.simple_tag(takes_context=True)
def own(context: template.Context, text: object) -> str:
    return own_text(text, context["hotel"])


register.filter("local_number", guest_formats.number)
register.filter("deadline", guest_formats.deadline)
