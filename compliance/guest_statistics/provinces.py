"""Italy's provinces by their two letters, and the region of each."""

from functools import cache
from typing import NamedTuple

_BY_REGION = {
    "Piemonte": (
        "AL Alessandria, AT Asti, BI Biella, CN Cuneo, NO Novara, TO Torino, VB Verbano-Cusio-Ossola, "
        "VC Vercelli"
    ),
    "Valle d’Aosta": "AO Aosta",
    "Lombardia": (
        "BG Bergamo, BS Brescia, CO Como, CR Cremona, LC Lecco, LO Lodi, MN Mantova, MI Milano, "
        "MB Monza e Brianza, PV Pavia, SO Sondrio, VA Varese"
    ),
    # The statistics count the two autonomous provinces as regions.
    "Bolzano": "BZ Bolzano",
    "Trento": "TN Trento",
    "Veneto": "BL Belluno, PD Padova, RO Rovigo, TV Treviso, VE Venezia, VR Verona, VI Vicenza",
    "Friuli-Venezia Giulia": "GO Gorizia, PN Pordenone, TS Trieste, UD Udine",
    "Liguria": "GE Genova, IM Imperia, SP La Spezia, SV Savona",
    "Emilia-Romagna": (
        "BO Bologna, FE Ferrara, FC Forlì-Cesena, MO Modena, PR Parma, PC Piacenza, RA Ravenna, "
        "RE Reggio Emilia, RN Rimini"
    ),
    "Toscana": (
        "AR Arezzo, FI Firenze, GR Grosseto, LI Livorno, LU Lucca, MS Massa-Carrara, PI Pisa, PT Pistoia, "
        "PO Prato, SI Siena"
    ),
    "Umbria": "PG Perugia, TR Terni",
    "Marche": "AN Ancona, AP Ascoli Piceno, FM Fermo, MC Macerata, PU Pesaro e Urbino",
    "Lazio": "FR Frosinone, LT Latina, RI Rieti, RM Roma, VT Viterbo",
    "Abruzzo": "CH Chieti, AQ L’Aquila, PE Pescara, TE Teramo",
    "Molise": "CB Campobasso, IS Isernia",
    "Campania": "AV Avellino, BN Benevento, CE Caserta, NA Napoli, SA Salerno",
    "Puglia": "BA Bari, BT Barletta-Andria-Trani, BR Brindisi, FG Foggia, LE Lecce, TA Taranto",
    "Basilicata": "MT Matera, PZ Potenza",
    "Calabria": "CZ Catanzaro, CS Cosenza, KR Crotone, RC Reggio Calabria, VV Vibo Valentia",
    "Sicilia": (
        "AG Agrigento, CL Caltanissetta, CT Catania, EN Enna, ME Messina, PA Palermo, RG Ragusa, "
        "SR Siracusa, TP Trapani"
    ),
    # Its provinces have been redrawn several times, and the police's table may have any of these.
    "Sardegna": (
        "CA Cagliari, OT Gallura, VS Medio Campidano, NU Nuoro, OG Ogliastra, OR Oristano, SS Sassari, "
        "SU Sud Sardegna, CI Sulcis Iglesiente"
    ),
}


class Province(NamedTuple):
    name: str
    region: str


@cache
def provinces() -> dict[str, Province]:
    return {
        entry[:2]: Province(entry[3:], region)
        for region, entries in _BY_REGION.items()
        for entry in entries.split(", ")
    }
