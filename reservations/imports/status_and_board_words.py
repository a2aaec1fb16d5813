"""The words that exports use for a status, a board and the kind of a row."""

from reservations.imports.stay_row import IMPORTED_STATUSES
from reservations.setup.standard_plan_and_boards import STANDARD_BOARDS
from resort_core.tables.layout import Choices, Surroundings
from resort_core.text import keyword

NO_STAY = "no_stay"
ADJUSTMENT = "adjustment"

_NO_STAYS = (
    "blocked,block,out of order,maintenance,closed,inquiry,enquiry,offer,quote,waitlist,waiting list,"
    "gesperrt,sperre,blockiert,anfrage,angebot,warteliste,bloccata,blocco,fuori servizio,manutenzione,"
    "richiesta,preventivo,offerta,bloqué,bloquée,blocage,devis,bloqueo,bloqueada,presupuesto"
)
STATUSES = Choices.of(
    {status.value: status.label for status in IMPORTED_STATUSES} | {NO_STAY: "Not a stay: leave out"},
    confirmed=(
        "ok,booked,reserved,modified,guaranteed,bestätigt,gebucht,reserviert,geändert,confermata,confermato,"
        "prenotata,modificata,confirmée,confirmé,réservée,modifiée,confirmada,confirmado,reservada,bevestigd,"
        "potwierdzona,potvrzeno,potvrzená,potrjeno,potvrđeno,bekräftad,bekræftet,bekreftet"
    ),
    in_house=(
        "checked in,check-in,angereist,eingecheckt,im haus,in casa,arrivato,arrivata,en séjour,ingecheckt"
    ),
    stayed=(
        "checked out,check-out,departed,completed,abgereist,ausgecheckt,abgeschlossen,partito,partita,"
        "conclusa,terminée,parti,finalizada,concluída,uitgecheckt"
    ),
    cancelled=(
        "canceled,cancelled by guest,cancelled by hotel,canceled by guest,canceled by hotel,storniert,storno,"
        "cancellata,cancellato,annullata,annullato,annulée,annulé,cancelada,cancelado,anulada,anulado,"
        "geannuleerd,anulowana,anulowano,zrušeno,zrušená,stornováno,preklicano,otkazano,lemondva,avbokad,"
        "cxl,cxld,canx,canc,annulleret,kansellert,peruttu,iptal,отменено,ακυρώθηκε"
    ),
    no_show=(
        "nicht erschienen,nichtanreise,nicht angereist,mancato arrivo,mancata presentazione,non presentato,"
        "non-présentation,non présenté,no presentado,não compareceu"
    ),
    no_stay=_NO_STAYS,
)
ROW_TYPES = Choices.of(
    {"stay": "A stay", ADJUSTMENT: "A change to a stay's price", NO_STAY: "Not a stay: leave out"},
    stay="reservation,booking,buchung,reservierung,aufenthalt,prenotazione,soggiorno,séjour,reserva,reservering",
    adjustment="anpassung,rettifica,ajustement,ajuste",
    no_stay=(
        f"{_NO_STAYS},payout,payment,refund,fee,commission,tax,resolution payout,resolution adjustment,"
        "cancellation fee,cancellation fee refund,pass through tot,co-host payout,misc credit,"
        "tax withholding,"
        "auszahlung,zahlung,gebühr,provision,pagamento,compenso,commissione,versement,paiement,cobro,pago,"
        "uitbetaling"
    ),
)
BOARDS = Choices.of(
    {code: name for code, (name, _) in STANDARD_BOARDS.items()},
    RO="SC,undefined,self catering,no meals,ohne verpflegung,nur übernachtung,solo pernottamento,"
    "sans repas,solo alojamiento",
    BB="bed and breakfast,bed & breakfast,b&b,frühstück,üf,übernachtung mit frühstück,colazione,"
    "pernottamento e colazione,petit-déjeuner,desayuno,pequeno-almoço,ontbijt",
    HB="halbpension,hp,mezza pensione,demi-pension,media pensión,meia pensão,halfpension",
    FB="vollpension,vp,pensione completa,pension complète,pensión completa,pensão completa,volpension",
    AI="alles inklusive,tutto incluso,tout compris,todo incluido",
)
YES_OR_NO = Choices.of({"yes": "Yes", "no": "No"}, yes="1,1.0,true,y,ja,si,oui", no="0,0.0,false,n,nein,non")

_MOST_STATUSES = 20
_CANCELLED_STEMS = ("cancel", "storn", "annul", "anul", "disdett", "zrus", "otkaz", "отмен", "ακυρ")


def looks_like_statuses(values: set[str], surroundings: Surroundings) -> bool:
    """A few short words, of which one says that a booking is off."""
    words = [keyword(value) for value in values if len(value) <= 30]
    is_off = any(
        STATUSES.spellings.get(word) in ("cancelled", "no_show") or word.startswith(_CANCELLED_STEMS)
        for word in words
    )
    return is_off and len(values) <= _MOST_STATUSES


def looks_like_row_types(values: set[str], surroundings: Surroundings) -> bool:
    return {"stay", NO_STAY} <= {ROW_TYPES.spellings.get(keyword(value)) for value in values}
