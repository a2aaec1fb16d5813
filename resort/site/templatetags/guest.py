"""Formatting for guest pages, in their language."""

from decimal import Decimal

from django import template

from online.translations import own_text
from resort_core import formats

register = template.Library()


@register.simple_tag(takes_context=True)
def price(context: template.Context, amount: Decimal) -> str:
    return formats.money(amount, context["hotel"].currency)


@register.simple_tag(takes_context=True)
def own(context: template.Context, text: object) -> str:
    return own_text(text, context["hotel"])


register.filter("local_number", formats.number)
register.filter("deadline", formats.deadline)
