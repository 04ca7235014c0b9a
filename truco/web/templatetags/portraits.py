"""Portraits. A page that shows any includes portraits/sprite.html, and the `portraits` styles."""

from typing import Final

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import pgettext_lazy

from truco.portraits import Portrait
from truco.web.presenters.fragments import active_language, localized

register = template.Library()

LABELS: Final[dict[Portrait, object]] = {
    "straw-hat": pgettext_lazy("portrait", "Straw hat"),
    "grandma": pgettext_lazy("portrait", "Grandma"),
    "cap": pgettext_lazy("portrait", "Cap"),
    "curls": pgettext_lazy("portrait", "Curls"),
    "moustache": pgettext_lazy("portrait", "Moustache"),
    "braids": pgettext_lazy("portrait", "Braids"),
    "beard": pgettext_lazy("portrait", "Beard"),
    "headscarf": pgettext_lazy("portrait", "Headscarf"),
    "leather-hat": pgettext_lazy("portrait", "Leather hat"),
    "ponytail": pgettext_lazy("portrait", "Ponytail"),
    "dog": pgettext_lazy("portrait", "Dog"),
    "cat": pgettext_lazy("portrait", "Cat"),
}


@register.simple_tag
def portrait(name: str, face: str = "plain") -> SafeString:
    """`face` is "plain", or the name of the signal whose gesture it makes."""
    return format_html(
        '<svg class="portrait" aria-hidden="true">'
        '<use href="#portrait-{}"/><use href="#face-{}"/></svg>',
        name,
        face,
    )


@register.simple_tag
def portrait_picker(chosen: str = "") -> SafeString:
    """Radio buttons named `portrait`."""
    return _picker(active_language(), chosen)


@localized
def _picker(chosen: str) -> SafeString:
    return render_to_string("portraits/picker.html", {"labels": LABELS, "chosen": chosen})
