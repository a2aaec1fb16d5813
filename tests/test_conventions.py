"""The rules of docs/development.md that no linter checks."""

from tests.support import conventions


def test_each_assignment_has_a_line_of_its_own():
    assert list(conventions.crowded_assignments()) == []


def test_each_package_says_what_lives_there():
    assert list(conventions.undescribed_packages()) == []


def test_each_refusal_has_a_code_one_wording_and_a_value_for_each_gap():
    assert list(conventions.refusal_faults()) == []


def test_each_phrase_has_a_literal_wording_and_a_value_for_each_gap():
    assert list(conventions.phrase_faults()) == []


def test_the_docs_name_only_paths_that_exist():
    assert list(conventions.dead_paths()) == []
