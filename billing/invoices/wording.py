"""An invoice's words, numbers and dates in its language."""

from datetime import date
from decimal import Decimal

from babel import Locale
from babel.dates import format_date
from babel.numbers import format_currency, format_decimal

_LOCALES = {"en": "en_GB", "de": "de_DE", "it": "it_IT"}
LANGUAGES = tuple(_LOCALES)
_DATE_PATTERNS = {"en": "d MMM y", "de": "dd.MM.y", "it": "dd/MM/y"}
_WORDS = {
    "invoice": ("Invoice", "Rechnung", "Fattura"),
    # In German tax law a "Gutschrift" is an invoice that the customer writes.
    "credit_note": ("Credit note", "Rechnungskorrektur", "Nota di credito"),
    "pro_forma": ("Pro forma", "Pro-forma-Rechnung", "Fattura pro forma"),
    "not_an_invoice": (
        "This is not a tax invoice.",
        "Dies ist keine Rechnung im steuerlichen Sinn.",
        "Il presente documento non ha valore fiscale.",
    ),
    "number": ("Number", "Nummer", "Numero"),
    "date": ("Date", "Datum", "Data"),
    "due_on": ("Due by", "Fällig am", "Scadenza"),
    "reservation": ("Reservation", "Buchung", "Prenotazione"),
    "group": ("Group", "Gruppe", "Gruppo"),
    "corrects": ("Corrects invoice", "Zur Rechnung", "Rif. fattura"),
    "corrected_on": ("Invoice date", "Rechnungsdatum", "Data fattura"),
    "reason": ("Reason", "Grund", "Motivo"),
    "stay_changed": (
        "The stay was changed.",
        "Der Aufenthalt wurde geändert.",
        "Il soggiorno è stato modificato.",
    ),
    "exemption": ("Exempt from: {what}", "Befreiung: {what}", "Esenzione: {what}"),
    "tax_number": ("Tax number", "Steuernummer", "P. IVA / C.F."),
    "room": ("Room", "Zimmer", "Camera"),
    "description": ("Description", "Leistung", "Descrizione"),
    "quantity": ("Qty", "Menge", "Q.tà"),
    "price": ("Price", "Preis", "Prezzo"),
    "tax": ("Tax", "MwSt.", "IVA"),
    "amount": ("Amount", "Betrag", "Importo"),
    "tax_rate": ("Tax rate", "Steuersatz", "Aliquota"),
    "net": ("Net", "Netto", "Imponibile"),
    "gross": ("Gross", "Brutto", "Totale"),
    "subtotal": ("Subtotal", "Zwischensumme", "Subtotale"),
    "plus_tax": ("Plus tax", "Zzgl. MwSt.", "Più IVA"),
    "total": ("Total", "Gesamtbetrag", "Totale"),
    "to_pay": ("Amount due", "Offener Betrag", "Da pagare"),
    "in_credit": ("Left on your account", "Verbleibendes Guthaben", "Credito residuo"),
    "paid": ("Paid in full. Thank you.", "Vollständig bezahlt. Vielen Dank.", "Saldo ricevuto. Grazie."),
    "pay_to": (
        "Please pay to this account, quoting {reference}:",
        "Bitte überweisen Sie unter Angabe von {reference} auf dieses Konto:",
        "La preghiamo di pagare su questo conto, indicando {reference}:",
    ),
    "page": ("Page {page} of {pages}", "Seite {page} von {pages}", "Pagina {page} di {pages}"),
    "allowance": ("Discount on: {what}", "Nachlass auf: {what}", "Sconto su: {what}"),
    "share": ("{what} (share)", "{what} (anteilig)", "{what} (quota)"),
    "lodging": ("Lodging", "Übernachtung", "Pernottamento"),
    "day_use": ("Day use", "Tageszimmer", "Uso diurno"),
    "board": ("Board", "Verpflegung", "Trattamento"),
    "city_tax": ("City tax", "Ortstaxe", "Imposta di soggiorno"),
    "cancellation": ("Cancellation fee", "Stornogebühr", "Penale di cancellazione"),
    "no_show": ("No-show fee", "Gebühr für Nichtanreise", "Penale per mancato arrivo"),
    "early_departure": (
        "Early-departure fee",
        "Gebühr für vorzeitige Abreise",
        "Penale per partenza anticipata",
    ),
    "promotion_ended": (
        "Promotion discount taken back",
        "Rücknahme des Aktionsrabatts",
        "Storno dello sconto promozionale",
    ),
    "restaurant": ("Restaurant", "Restaurant", "Ristorante"),
    "drinks": ("Drinks", "Getränke", "Bevande"),
    "spa": ("Spa", "Wellness", "Centro benessere"),
    "other": ("Other services", "Sonstige Leistungen", "Altri servizi"),
    "cash": ("Paid in cash", "Barzahlung", "Contanti"),
    "card": ("Paid by card", "Kartenzahlung", "Carta"),
    "transfer": ("Paid by transfer", "Überweisung", "Bonifico"),
    "carried_over": ("Deposit paid", "Anzahlung", "Acconto"),
    "online": ("Paid online", "Onlinezahlung", "Pagamento online"),
    "written_off": ("Written off", "Ausgebucht", "Stralcio"),
    "letter": (
        "Dear {name},\n\nPlease find attached: {title}.\n\nKind regards\n{hotel}",
        "Guten Tag {name},\n\nim Anhang erhalten Sie: {title}.\n\nFreundliche Grüße\n{hotel}",
        "Gentile {name},\n\nin allegato trova: {title}.\n\nCordiali saluti\n{hotel}",
    ),
}


class Wording:
    def __init__(self, language: str, currency: str) -> None:
        self.language = language
        self._currency = currency
        self._column = LANGUAGES.index(language)
        self._locale = Locale.parse(_LOCALES[language])

    def __call__(self, key: str, **values: object) -> str:
        return _WORDS[key][self._column].format(**values)

    def country(self, code: str) -> str:
        return str(self._locale.territories.get(code, code))

    def amount(self, amount: Decimal) -> str:
        return format_currency(amount + 0, self._currency, "#,##0.00;−#,##0.00", self._locale)

    def money(self, amount: Decimal) -> str:
        return f"{self.amount(amount)}\xa0{self._currency}"

    def percent(self, percent: Decimal) -> str:
        return f"{format_decimal(percent, locale=self._locale)}%"

    def day(self, day: date) -> str:
        return format_date(day, _DATE_PATTERNS[self.language], self._locale)

    def days(self, first: date, last: date) -> str:
        if first == last:
            return self.day(first)
        pattern = _DATE_PATTERNS[self.language]
        start = format_date(
            first, pattern.rstrip("y/ ") if first.year == last.year else pattern, self._locale
        )
        return f"{start} – {self.day(last)}"
