"""The guest statistics as the XML file that most Italian regions' portals take."""
