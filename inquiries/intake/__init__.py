"""How requests come in: by mail, whose text is read for dates and party, and from portals by AlpineBits.

It may import the rest of `inquiries` and the packages below.
"""
