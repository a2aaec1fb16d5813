"""For pages that change a reservation."""

from django import template

from resort_channels.bookings.desk_notice import portal_notices

register = template.Library()
register.filter(portal_notices)
