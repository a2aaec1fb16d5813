"""Small numbers as guests write them, folded."""

_WORDS = {
    word: value
    for value, words in enumerate(
        (
            "one a an ein eine einem einen einer uno una un", "two zwei due", "three drei tre",
            "four vier quattro", "five funf fuenf cinque", "six sechs sei", "seven sieben sette",
            "eight acht otto", "nine neun nove", "ten zehn dieci", "eleven elf undici", "twelve zwolf dodici",
            "thirteen dreizehn tredici", "fourteen vierzehn quattordici",
        ),
        start=1,
    )
    for word in words.split()
}  # fmt: skip
NUMBER = rf"(?:\d{{1,3}}|{'|'.join(sorted(_WORDS, key=len, reverse=True))})"


def number(word: str) -> int:
    return _WORDS.get(word) or int(word)
