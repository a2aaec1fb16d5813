from types import SimpleNamespace

from django.template.loader import render_to_string


def test_a_template_loses_its_indentation_and_a_users_text_keeps_its_own():
    entry = SimpleNamespace(text="One\n  two", user=None, at=None)
    page = render_to_string("components/audit_trail.html", {"trail": [entry]})
    assert [line.partition("<")[0] for line in page.splitlines() if line.startswith(" ")] == ["  two"]
