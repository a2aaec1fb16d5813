"""Other names of Italian towns than the one in the police's table."""

from functools import cache

from resort_core.text import keyword

# Each entry is another name, and the table's.
_SOUTH_TYROL = """
Abtei=Badia; Ahrntal=Valle Aurina; Aldein=Aldino; Algund=Lagundo; Altrei=Anterivo; Andrian=Andriano;
Auer=Ora; Barbian=Barbiano; Bozen=Bolzano; Branzoll=Bronzolo; Brenner=Brennero; Brixen=Bressanone;
Bruneck=Brunico; Burgstall=Postal; Corvara=Corvara in Badia; Deutschnofen=Nova Ponente; Enneberg=Marebbe;
Eppan=Appiano sulla Strada del Vino; Feldthurns=Velturno; Franzensfeste=Fortezza; Freienfeld=Campo di Trens;
Gargazon=Gargazzone; Glurns=Glorenza; Graun=Curon Venosta; Gsies=Valle di Casies; Hafling=Avelengo;
Innichen=San Candido; Jenesien=San Genesio Atesino; Kaltern=Caldaro sulla Strada del Vino;
Karneid=Cornedo all'Isarco; Kastelbell-Tschars=Castelbello Ciardes; Kastelruth=Castelrotto; Kiens=Chienes;
Klausen=Chiusa; Kuens=Caines; Kurtatsch=Cortaccia sulla Strada del Vino;
Kurtinig=Cortina sulla Strada del Vino; Laas=Lasa; Lajen=Laion; Latsch=Laces; Laurein=Lauregno;
Leifers=Laives; Lüsen=Luson; Mals=Malles Venosta; Margreid=Magrè sulla Strada del Vino; Marling=Marlengo;
Martell=Martello; Meran=Merano; Mölten=Meltina; Montan=Montagna sulla Strada del Vino;
Moos in Passeier=Moso in Passiria; Mühlbach=Rio di Pusteria; Mühlwald=Selva dei Molini; Nals=Nalles;
Naturns=Naturno; Natz-Schabs=Naz Sciaves; Neumarkt=Egna; Niederdorf=Villabassa; Olang=Valdaora;
Partschins=Parcines; Percha=Perca; Pfalzen=Falzes; Pfatten=Vadena; Pfitsch=Val di Vizze;
Prad=Prato allo Stelvio; Prags=Braies; Prettau=Predoi; Proveis=Proves; Rasen-Antholz=Rasun Anterselva;
Ratschings=Racines; Riffian=Rifiano; Ritten=Renon; Rodeneck=Rodengo; Salurn=Salorno sulla Strada del Vino;
Sand in Taufers=Campo Tures; Sarntal=Sarentino; Schenna=Scena; Schlanders=Silandro; Schluderns=Sluderno;
Schnals=Senales; Sexten=Sesto; St. Christina=Santa Cristina Valgardena;
St. Leonhard in Passeier=San Leonardo in Passiria; St. Lorenzen=San Lorenzo di Sebato;
St. Martin in Passeier=San Martino in Passiria; St. Martin in Thurn=San Martino in Badia;
St. Pankraz=San Pancrazio; St. Ulrich=Ortisei; Sterzing=Vipiteno; Stilfs=Stelvio;
Taufers im Münstertal=Tubre; Terenten=Terento; Terlan=Terlano; Tiers=Tires; Tirol=Tirolo;
Dorf Tirol=Tirolo; Tisens=Tesimo; Toblach=Dobbiaco; Tramin=Termeno sulla Strada del Vino;
Truden=Trodena nel Parco Naturale; Tscherms=Cermes; Ulten=Ultimo;
Unsere Liebe Frau im Walde-St. Felix=Senale-San Felice; Vahrn=Varna; Villanders=Villandro; Villnöß=Funes;
Vintl=Vandoies; Völs=Fiè allo Sciliar; Vöran=Verano; Waidbruck=Ponte Gardena;
Welsberg-Taisten=Monguelfo-Tesido; Welschnofen=Nova Levante; Wengen=La Valle;
Wolkenstein=Selva di Val Gardena
"""
_ELSEWHERE = """
Florence=Firenze; Florenz=Firenze; Genoa=Genova; Genua=Genova; Mailand=Milano; Milan=Milano; Naples=Napoli;
Neapel=Napoli; Padua=Padova; Reggio di Calabria=Reggio Calabria; Reggio nell'Emilia=Reggio Emilia; Rom=Roma;
Rome=Roma; Trient=Trento; Triest=Trieste; Turin=Torino; Venedig=Venezia; Venice=Venezia
"""
# What the official German names add to those above.
ADDITIONS = (
    "an der Weinstraße",
    "in Gröden",
    "im Vinschgau",
    "am Schlern",
    "am Stilfserjoch",
    "am Stilfser Joch",
    "im Naturpark",
)
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


@cache
def other_names() -> dict[str, str]:
    """From another name's key to that of the table's name."""
    keys = {}
    for entry in f"{_SOUTH_TYROL};{_ELSEWHERE}".split(";"):
        other, italian = entry.split("=")
        for spelling in (other, other.translate(_UMLAUTS), other.replace("St.", "Sankt")):
            keys[keyword(spelling)] = keyword(italian)
    return keys
