"""Small numbers as guests write them, folded."""

_SPELLINGS = {
    1: "one a an ein eine einem einen einer uno una un",
    2: "two zwei due",
    3: "three drei tre",
    4: "four vier quattro",
    5: "five funf fuenf cinque",
    6: "six sechs sei",
    7: "seven sieben sette",
    8: "eight acht otto",
    9: "nine neun nove",
    10: "ten zehn dieci",
    11: "eleven elf undici",
    12: "twelve zwolf dodici",
    13: "thirteen dreizehn tredici",
    14: "fourteen vierzehn quattordici",
}
_WORDS = {word: value for value, words in _SPELLINGS.items() for word in words.split()}
NUMBER = rf"(?:\d{{1,3}}|{'|'.join(sorted(_WORDS, key=len, reverse=True))})"


def number(word: str) -> int:
    return _WORDS.get(word) or int(word)
