from django.template import Library

from truco.web.bundles import bundle_url

register = Library()
register.simple_tag(bundle_url, name="bundle")
