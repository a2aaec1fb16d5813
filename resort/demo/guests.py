"""Made-up guests. Their addresses are at example.com, which reaches nobody."""

from random import Random
from typing import NamedTuple

from resort_core.text import keyword

# First names, then last names, in which _ stands for a space.
_NAMES = {
    "de": (
        "Anna Birgit Claudia Felix Florian Greta Hanna Jonas Jürgen Katrin Lena Lukas Martin Petra "
        "Sabine Stefan Tobias Ute",
        "Aigner Bauer Brandt Eder Fischer Graf Gruber Hofer Huber Jäger Keller König Lang Maier "
        "Müller Pichler Roth Schäfer Steiner Vogel Wagner Weiß Winkler Zimmer",
    ),
    "it": (
        "Alessia Andrea Chiara Davide Elena Federico Francesca Giulia Lorenzo Luca Marco Martina "
        "Nicolò Paola Sara Simone",
        "Barbieri Bianchi Bruno Colombo Conti Costa De_Luca Esposito Ferrari Fontana Gallo Greco "
        "Lombardi Marino Moretti Ricci Rinaldi Romano Santoro Villa",
    ),
    "en": (
        "Alice Amelia Ben Charlotte Daniel Emily George Grace Harry Isla Jack James Laura Oliver Owen "
        "Ruth Sophie Thomas",
        "Baker Bennett Clarke Collins Davies Evans Foster Hughes Kelly Mitchell Morgan Murphy O'Brien "
        "Parker Reid Shaw Turner Walker Walsh Wright",
    ),
    "nl": (
        "Anouk Bram Daan Eva Femke Jeroen Lotte Maarten Sanne Thijs",
        "Bakker Bos Dekker Hendriks Jansen Meijer Mulder Smit Visser de_Vries van_Dijk van_Leeuwen",
    ),
    "fr": (
        "Antoine Camille Chloé Élodie Hugo Julien Léa Manon Mathieu Zoé",
        "Bernard Blanc Dubois Faure Fournier Girard Lefèvre Leroy Mercier Moreau Petit Roux",
    ),
    "pt": (
        "Ana Beatriz Catarina Diogo Inês João Mariana Miguel Rita Tiago",
        "Almeida Carvalho Costa Ferreira Gonçalves Lopes Martins Oliveira Pereira Ribeiro Sousa Teixeira",
    ),
    "es": (
        "Álvaro Carmen Diego Javier Lucía Marta Nuria Pablo Raúl Sofía",
        "Castro Díaz García Gómez Jiménez Molina Moreno Muñoz Navarro Ortega Ruiz Torres",
    ),
}
_LANGUAGES = {"AT": "de", "CH": "de", "BE": "nl", "BR": "pt"}


class Person(NamedTuple):
    name: str
    email: str
    country: str
    language: str


def invent_person(random: Random, country: str) -> Person:
    language = _LANGUAGES.get(country, country.lower())
    language = language if language in _NAMES else "en"
    first_names, last_names = _NAMES[language]
    first = random.choice(first_names.split())
    last = random.choice(last_names.split()).replace("_", " ")
    email = f"{keyword(first)}.{keyword(last)}{random.randrange(100)}@example.com"
    return Person(f"{first} {last}", email, country, language)
